title: A reference rests on a placeholder or an assumption
each: object
severity: warning
