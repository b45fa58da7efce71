title: A name cannot become a Service
each: object
severity: error
