title: Two containers share a name
each: agent
severity: error
