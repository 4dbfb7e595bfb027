#include "ui/widgets/word-wrap.h"

#include <stdbool.h>

/* A longer run without a space may still break, or it would force its label wider. */
enum { LONGEST_WORD = 14 };

enum { TOOLTIP_CHARACTERS = 60 };

PangoAttrList *ms_dup_unbroken_words(const char *text) {
  PangoAttrList *attributes = pango_attr_list_new();
  pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
  for (const char *word = text; *word; word += strspn(word, " \n")) {
    const char *end = word + strcspn(word, " \n");
    bool korean = false;
    for (const char *at = word; at < end && !korean; at = g_utf8_next_char(at))
      korean = g_unichar_get_script(g_utf8_get_char(at)) == G_UNICODE_SCRIPT_HANGUL;
    if (korean && g_utf8_strlen(word, end - word) <= LONGEST_WORD) {
      PangoAttribute *whole = pango_attr_allow_breaks_new(FALSE);
      whole->start_index = (guint)(word - text);
      whole->end_index = (guint)(end - text);
      pango_attr_list_insert(attributes, whole);
    }
    word = end;
  }
  return attributes;
}

/* No label that wraps has attributes of its own: styles come from CSS. */
static void keep_words_whole(GtkLabel *label) {
  g_autoptr(PangoAttrList) attributes = ms_dup_unbroken_words(gtk_label_get_text(label));
  gtk_label_set_attributes(label, attributes);
}

/* GTK does not wrap a tooltip of several lines, and makes any other as wide as its count of
 * characters in Latin letters, which is half enough for Korean. */
static void wrap_if_tooltip(GtkLabel *label) {
  GtkNative *native = gtk_widget_get_native(GTK_WIDGET(label));
  if (native && g_str_equal(gtk_widget_get_css_name(GTK_WIDGET(native)), "tooltip")) {
    gtk_label_set_wrap(label, TRUE);
    gtk_label_set_max_width_chars(label, TOOLTIP_CHARACTERS);
  }
}

static void on_label_changed(GObject *object, GParamSpec *property) {
  if (!g_strv_contains((const char *[]){"label", "wrap", "max-width-chars", NULL}, property->name))
    return;
  wrap_if_tooltip(GTK_LABEL(object));
  if (gtk_label_get_wrap(GTK_LABEL(object)))
    keep_words_whole(GTK_LABEL(object));
}

/* Neither CSS nor a setting chooses where lines break, and "notify" takes no emission hook.
 * GtkLabel leaves its class's handler of that signal empty. */
void ms_labels_keep_words_whole(void) {
  G_OBJECT_CLASS(g_type_class_ref(GTK_TYPE_LABEL))->notify = on_label_changed;
}

void ms_text_view_show_verbatim(GtkTextView *view, const char *text) {
  GtkTextBuffer *buffer = gtk_text_view_get_buffer(view);
  GtkTextIter start;
  if (!gtk_text_tag_table_lookup(gtk_text_buffer_get_tag_table(buffer), "verbatim"))
    gtk_text_buffer_create_tag(buffer, "verbatim", "insert-hyphens", FALSE, NULL);
  gtk_text_buffer_set_text(buffer, "", 0);
  gtk_text_buffer_get_start_iter(buffer, &start);
  gtk_text_buffer_insert_with_tags_by_name(buffer, &start, text, -1, "verbatim", NULL);
}
