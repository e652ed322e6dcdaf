# What holds in every language.

# Keywords, and names that by convention only ask.
questions:
  - '^(if|elif|elsif|unless|for|while|not|and|or|in|len|type|any|all|isinstance|hasattr|issubclass)$'
  - '^_*(?i:is|has|can|get|len|length|size|count|empty|contains|includes|starts|ends|equals?|enabled|exists)([A-Z_]|with|attr|env|$)'
