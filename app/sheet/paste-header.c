/* Whether pasted text begins with a header, and which column each of its titles means. */
#include "base/name.h"
#include "base/number.h"
#include "model/headers.h"
#include "sheet/clipboard-cells-private.h"

#include <glib/gi18n.h>

/* How many rows are looked at to tell titles from data. */
enum { SAMPLE_ROWS = 50 };

static bool is_blank(const char *text) {
  return !text || ms_name_equal(text, "");
}

static bool is_figure(const char *text) {
  double number = 0;
  return text && (*text == '=' || ms_number_parse(text, &number));
}

static bool has_data(const MsClip *clip, guint column) {
  for (guint row = 1; row < clip->ends->len; row++)
    if (ms_clip_cell(clip, row, column))
      return true;
  return false;
}

/* What speaks for and against a header. */
typedef struct {
  guint n_known;     /* titles that name a column */
  guint n_aliases;   /* titles that are a usual word for one */
  bool names_key;    /* one names the table's first column */
  bool has_figure;   /* one is a number or a formula */
  bool tops_figures; /* a word stands above nothing but numbers */
  bool names_below;  /* the rows beneath name columns as well */
} Signs;

static void weigh_column(const MsClip *clip, const MsTable *table, guint index, Signs *signs) {
  const char *title = ms_clip_cell(clip, 0, index);
  if (is_blank(title))
    return;
  const MsColumn *column = ms_table_find_column(table, title);
  guint n_filled = 0, n_figures = 0, n_names = 0;
  for (guint row = 1; row < MIN(clip->ends->len, SAMPLE_ROWS); row++) {
    const char *text = ms_clip_cell(clip, row, index);
    n_filled += text != NULL;
    n_figures += is_figure(text);
    n_names += text && ms_table_find_column(table, text);
  }
  signs->n_known += column != NULL;
  signs->names_key |= column == ms_table_column(table, 0);
  signs->has_figure |= !column && is_figure(title);
  signs->tops_figures |= n_filled > 0 && n_figures == n_filled;
  signs->names_below |= n_names > 0 && 2 * n_names >= n_filled;
}

static bool could_be_header(const MsClip *clip, const Signs *signs) {
  /* One alone, such as "enemy", is as likely to be data. */
  if (signs->n_aliases > 0 && signs->n_aliases + signs->n_known > 1 && !signs->has_figure)
    return true;
  if (clip->ends->len == 1)
    return clip->width > 1 && (signs->names_key || (signs->n_known > 1 && !signs->has_figure));
  return signs->names_key || (!signs->has_figure && (signs->n_known > 0 || signs->tops_figures));
}

/* A blank or repeated title gets a name of its own. */
static char *dup_new_name(const MsTable *table, const char *title, GHashTable *given) {
  g_autofree char *stem = ms_name_dup_clean(is_blank(title) ? _("unnamed") : title);
  char *name = g_strdup(stem);
  guint number = GPOINTER_TO_UINT(g_hash_table_lookup(given, stem));
  while (ms_table_find_column(table, name) || g_hash_table_contains(given, name)) {
    g_free(name);
    name = g_strdup_printf("%s %u", stem, ++number + 1);
  }
  g_hash_table_insert(given, g_strdup(name), NULL);
  g_hash_table_insert(given, g_steal_pointer(&stem), GUINT_TO_POINTER(number));
  return name;
}

/* New rows need names. Where no title offers them, the first column does, if it would have been
 * pasted there anyway. */
static void find_names(MsClipHeader *header, const MsClip *clip, MsView *view) {
  MsColumn *names = ms_table_role_column(ms_view_table(view), MS_ROLE_NAME);
  if (!names || ms_view_cursor_row(view) != MS_NO_ROW || ms_view_cursor_column(view) != names ||
      !header->new_names->pdata[0] || g_ptr_array_find(header->columns, names, NULL))
    return;
  header->columns->pdata[0] = names;
  header->for_name = ms_clip_cell(clip, 0, 0);
  g_clear_pointer(&header->new_names->pdata[0], g_free);
}

/* Gives each of the table's columns to its likeliest title, and returns how many are aliases. */
static guint match_titles(MsClipHeader *header, const MsClip *clip, const MsTable *table) {
  g_autoptr(GPtrArray) columns = g_ptr_array_new();
  for (guint i = 0; i < ms_table_n_columns(table); i++)
    g_ptr_array_add(columns, ms_table_column(table, i));
  g_autoptr(GPtrArray) titles = g_ptr_array_new();
  for (guint c = 0; c < clip->width; c++)
    g_ptr_array_add(titles, (char *)ms_clip_cell(clip, 0, c));
  header->columns = ms_headers_dup_columns(titles, columns);
  guint n_aliases = 0;
  for (guint c = 0; c < clip->width; c++) {
    const MsColumn *column = header->columns->pdata[c];
    bool is_alias = column && !ms_name_equal(ms_column_name(column), titles->pdata[c]);
    g_ptr_array_add(header->aliases, is_alias ? titles->pdata[c] : NULL);
    n_aliases += is_alias;
  }
  return n_aliases;
}

MsClipHeader *ms_clip_dup_header(const MsClip *clip, MsView *view) {
  if (!clip->may_have_header)
    return NULL;
  const MsTable *table = ms_view_table(view);
  g_autoptr(MsClipHeader) header = g_new(MsClipHeader, 1);
  *header = (MsClipHeader){NULL, g_ptr_array_new_with_free_func(g_free), g_ptr_array_new()};
  Signs signs = {.n_aliases = match_titles(header, clip, table)};
  for (guint c = 0; c < clip->width; c++)
    weigh_column(clip, table, c, &signs);
  if (!could_be_header(clip, &signs))
    return NULL;

  header->certain =
      signs.n_known > 1 && signs.n_aliases == 0 && clip->ends->len > 1 && !signs.names_below;
  g_autoptr(GHashTable) given = g_hash_table_new_full(ms_name_hash, ms_name_equal, g_free, NULL);
  for (guint c = 0; c < clip->width; c++) {
    const char *title = ms_clip_cell(clip, 0, c);
    bool is_new = !header->columns->pdata[c] && (!is_blank(title) || has_data(clip, c));
    g_ptr_array_add(header->new_names, is_new ? dup_new_name(table, title, given) : NULL);
    header->certain &= !is_new;
  }
  find_names(header, clip, view);
  return g_steal_pointer(&header);
}

void ms_clip_header_free(MsClipHeader *header) {
  g_ptr_array_unref(header->columns);
  g_ptr_array_unref(header->new_names);
  g_ptr_array_unref(header->aliases);
  g_free(header);
}
