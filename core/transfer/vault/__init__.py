"""A folder of linked Markdown notes, written and read.

Out: `pages` makes the files of a view, and `folder` puts them in place.
In: `note_files` reads them, `matching` finds the notes that each has become before, and `reading` records the rest.
"""
