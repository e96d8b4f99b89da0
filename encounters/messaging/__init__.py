"""Telling people. An action queues its messages in its own transaction, and jobs send them."""
