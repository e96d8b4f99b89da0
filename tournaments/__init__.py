"""Brackets, round robins and Swiss, whose tables open by themselves."""
