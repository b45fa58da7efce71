title: A reference names an object that probably lives elsewhere
each: object
severity: note
