#!/usr/bin/python3
"""validate.py SCHEMA FILE...: prints a line for each YAML file that does not fit the schema."""

import json
import sys

import jsonschema
import yaml

with open(sys.argv[1], encoding="utf-8") as file:
    schema = json.load(file)
jsonschema.Draft7Validator.check_schema(schema)
validator = jsonschema.Draft7Validator(schema)

for path in sys.argv[2:]:
    with open(path, encoding="utf-8") as file:
        fault = jsonschema.exceptions.best_match(validator.iter_errors(yaml.safe_load(file)))
    if fault:
        print(f"{path}: {'.'.join(map(str, fault.absolute_path))}: {fault.message}")
