title: A change that no other rule rates
each: change
risk: medium
