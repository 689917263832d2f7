"""The GitHub Action: its inputs, its build step and its report step."""
