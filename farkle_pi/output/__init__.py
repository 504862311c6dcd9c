"""Turns a View into what people see and hear."""
