# Other languages, over the C API.
