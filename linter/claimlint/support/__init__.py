"""Basics that know nothing of logs or claims."""
