/* Korean is read word by word, but Pango breaks its lines between any two syllables. And
 * where it breaks a name, a path or a formula, it adds a hyphen that seems part of it. */
#pragma once

#include <gtk/gtk.h>

/* Attributes that keep each Korean word of `text` on one line, and add no hyphens. */
PangoAttrList *ms_dup_unbroken_words(const char *text);

/* Gives them to every label that wraps from now on, GTK's own tooltips and dialogs included. */
void ms_labels_keep_words_whole(void);

/* Replaces the text of a view, which then wraps it without adding hyphens. */
void ms_text_view_show_verbatim(GtkTextView *view, const char *text);
