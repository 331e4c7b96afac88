"""The admin's screens. Importing a module registers its models."""

from frontier.admin import certificates, crawls, rejected, rules

__all__ = ["certificates", "crawls", "rejected", "rules"]
