"""Recording a build."""
