"""The rules, one module or package per system. Each imports only the contract."""
