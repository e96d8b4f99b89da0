from .drafts import Content, Draft, EarlierDraft

__all__ = ["Content", "Draft", "EarlierDraft"]
