"""R's package ca (Nenadić and Greenacre 2007), from its help pages and its output."""
