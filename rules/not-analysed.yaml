title: A change whose effect cannot be worked out
each: change
risk: high
