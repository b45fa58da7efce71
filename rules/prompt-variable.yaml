title: The Go runtime takes a word in braces for a variable
each: agent
severity: warning
