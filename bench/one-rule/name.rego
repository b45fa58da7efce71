package main

deny contains "An object needs a name" if not input.metadata.name
