"""Word prediction. Start reading at outlook.py, which joins the sources of evidence."""
