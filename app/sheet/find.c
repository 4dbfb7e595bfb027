#include "sheet/find.h"

struct MsSearch {
  GRegex *regex;
  char *text;
  MsFindFlags flags;
  const MsRange *scope;
  bool has_case; /* beyond ASCII, so that only the regex can tell */
};

MsSearch *ms_search_new(const char *text, MsFindFlags flags) {
  MsSearch *search = g_new0(MsSearch, 1);
  g_autofree char *escaped = g_regex_escape_string(text, -1);
  g_autofree char *pattern =
      g_strdup_printf(flags & MS_FIND_WHOLE_CELL ? "\\A%s\\z" : "%s", escaped);
  search->regex = g_regex_new(pattern, flags & MS_FIND_MATCH_CASE ? 0 : G_REGEX_CASELESS, 0, NULL);
  search->text = g_strdup(text);
  search->flags = flags;
  for (const char *c = text; *c; c = g_utf8_next_char(c)) {
    gunichar character = g_utf8_get_char(c);
    search->has_case |=
        character > 127 && g_unichar_toupper(character) != g_unichar_tolower(character);
  }
  return search;
}

void ms_search_free(MsSearch *search) {
  g_clear_pointer(&search->regex, g_regex_unref);
  g_free(search->text);
  g_free(search);
}

void ms_search_confine(MsSearch *search, const MsRange *scope) {
  search->scope = scope;
}

static bool contains(const char *text, const char *wanted) {
  char first = g_ascii_tolower(wanted[0]);
  char other = g_ascii_toupper(wanted[0]);
  for (; *text; text++)
    if ((*text == first || *text == other) &&
        g_ascii_strncasecmp(text, wanted, strlen(wanted)) == 0)
      return true;
  return false;
}

/* The regex costs a hundred times as much as a scan, so it sees only the cells that could match. */
static bool matches(const MsSearch *search, const char *text) {
  if (!text || !search->regex)
    return false;
  if (search->has_case ? g_str_is_ascii(text) : !contains(text, search->text))
    return false;
  if (search->has_case)
    return g_regex_match(search->regex, text, 0, NULL);
  if (search->flags & MS_FIND_WHOLE_CELL && strlen(text) != strlen(search->text))
    return false;
  return !(search->flags & MS_FIND_MATCH_CASE) || strstr(text, search->text);
}

static void confine(MsRange *range, const MsRange *scope) {
  if (!scope)
    return;
  g_autofree bool *inside = ms_rows_dup_mask(range->table, ms_range_rows(scope), scope->rows->len);
  guint n_kept = 0;
  for (guint i = 0; i < range->rows->len; i++)
    if (inside[ms_range_row(range, i)])
      g_array_index(range->rows, MsRow, n_kept++) = ms_range_row(range, i);
  g_array_set_size(range->rows, n_kept);
  for (guint c = range->columns->len; c-- > 0;)
    if (!g_ptr_array_find(scope->columns, range->columns->pdata[c], NULL))
      g_ptr_array_remove_index(range->columns, c);
}

static MsRange *dup_searched(MsView *view) {
  MsRange *range = ms_range_new(ms_view_table(view));
  if (ms_view_is_tree(view))
    g_array_append_vals(range->rows, ms_table_family_order(range->table),
                        ms_table_n_rows(range->table));
  else
    g_array_append_vals(range->rows, ms_view_rows(view), ms_view_n_lines(view));
  for (guint i = 0; i < ms_view_n_fields(view); i++) {
    MsColumn *column = ms_view_field(view, i)->column;
    if (column && (ms_column_n_filled(column) > 0 || column == ms_view_cursor_column(view)))
      g_ptr_array_add(range->columns, column);
  }
  return range;
}

/* Cells are numbered in reading order. */
static guint64 locate_cursor(const MsRange *range, MsView *view) {
  MsRow cursor = ms_view_cursor_row(view);
  guint line = 0;
  guint column = 0;
  while (line < range->rows->len && ms_range_row(range, line) != cursor)
    line++;
  g_ptr_array_find(range->columns, ms_view_cursor_column(view), &column);
  return (guint64)line * range->columns->len + column;
}

/* Of some matches, how many there are, and the first and the last in reading order. */
typedef struct {
  guint count;
  guint64 first, last;
} Matches;

MsFound ms_search_find(const MsSearch *search, MsView *view, MsFindDirection direction) {
  g_autoptr(MsRange) range = dup_searched(view);
  confine(range, search->scope);
  guint width = range->columns->len;
  guint64 split = locate_cursor(range, view) + (direction == MS_FIND_NEXT);
  Matches before = {0, G_MAXUINT64, 0};
  Matches after = before;
  for (guint c = 0; c < width; c++) {
    for (guint i = 0; i < range->rows->len; i++) {
      if (!matches(search, ms_cell_text(range->columns->pdata[c], ms_range_row(range, i))))
        continue;
      guint64 cell = (guint64)i * width + c;
      Matches *side = cell < split ? &before : &after;
      *side = (Matches){side->count + 1, MIN(side->first, cell), MAX(side->last, cell)};
    }
  }
  MsFound found = {before.count + after.count, 0, {range->table, NULL, MS_NO_ROW}};
  if (found.n_cells == 0)
    return found;
  guint64 cell = 0;
  if (direction == MS_FIND_PREVIOUS) {
    cell = before.count > 0 ? before.last : after.last;
    found.number = before.count > 0 ? before.count : found.n_cells;
  } else {
    cell = after.count > 0 ? after.first : before.first;
    found.number = after.count > 0 ? before.count + 1 : 1;
  }
  found.place.column = range->columns->pdata[cell % width];
  found.place.row = ms_range_row(range, cell / width);
  return found;
}

typedef struct {
  MsColumn *column;
  GArray *rows;
  GPtrArray *texts;
} Replaced;

static void clear_replaced(Replaced *replaced) {
  g_array_unref(replaced->rows);
  g_ptr_array_unref(replaced->texts);
}

static Replaced replace_in_column(const MsSearch *search, const MsRange *range, MsColumn *column,
                                  const char *replacement) {
  Replaced replaced = {column, g_array_new(FALSE, FALSE, sizeof(MsRow)),
                       g_ptr_array_new_with_free_func(g_free)};
  for (guint i = 0; i < range->rows->len; i++) {
    MsRow row = ms_range_row(range, i);
    const char *text = ms_cell_text(column, row);
    if (!matches(search, text))
      continue;
    g_array_append_val(replaced.rows, row);
    g_ptr_array_add(replaced.texts,
                    g_regex_replace_literal(search->regex, text, -1, 0, replacement, 0, NULL));
  }
  return replaced;
}

static MsRange *dup_cursor_cell(MsView *view) {
  MsRange *range = ms_range_new(ms_view_table(view));
  MsRow row = ms_view_cursor_row(view);
  if (row != MS_NO_ROW && ms_view_cursor_column(view)) {
    g_array_append_val(range->rows, row);
    g_ptr_array_add(range->columns, ms_view_cursor_column(view));
  }
  return range;
}

guint ms_edit_replace(MsEdit *edit, const MsSearch *search, MsView *view, const char *replacement,
                      bool everywhere) {
  g_autoptr(MsRange) range = everywhere ? dup_searched(view) : dup_cursor_cell(view);
  confine(range, search->scope);
  /* Every text is worked out before any name changes, or a reference that followed its name would
   * be replaced a second time. */
  g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(Replaced));
  g_array_set_clear_func(columns, (GDestroyNotify)clear_replaced);
  for (guint c = 0; c < range->columns->len; c++) {
    Replaced replaced = replace_in_column(search, range, range->columns->pdata[c], replacement);
    g_array_append_val(columns, replaced);
  }
  guint count = 0;
  for (guint c = 0; c < columns->len; c++) {
    const Replaced *replaced = &g_array_index(columns, Replaced, c);
    ms_edit_type_column(edit, replaced->column, (const MsRow *)replaced->rows->data,
                        (const char *const *)replaced->texts->pdata, replaced->rows->len);
    count += replaced->rows->len;
  }
  return count;
}
