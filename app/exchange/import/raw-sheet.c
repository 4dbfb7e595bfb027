#include "exchange/import/raw-sheet.h"

#include "exchange/import/notes.h"
#include "formula/name.h"

#include <glib/gi18n.h>
#include <string.h>

/* Titles, headers and comments come on top of a table's rows. */
enum { MAX_ROWS = MS_MAX_ROWS + MS_MAX_ROWS / 10 };

/* A small file can name one long string a million times, or cells that lie far apart. This is what
 * the largest CSV takes. */
static const gsize max_size = MS_MAX_FILE_BYTES + MS_MAX_FILLED_CELLS * sizeof(guint32);

MsRawSheet *ms_raw_sheet_new(MsRawKind kind, const char *name, const char *label) {
  MsRawSheet *sheet = g_new0(MsRawSheet, 1);
  sheet->kind = kind;
  sheet->name = g_strdup(name);
  sheet->label = g_strdup(label);
  sheet->notes = ms_notes_new();
  sheet->rows = g_array_new(false, false, sizeof(MsRawRow));
  sheet->text = g_string_new_len("", 1);
  return sheet;
}

static void free_alone(MsRawSheet *sheet) {
  g_free(sheet->name);
  g_free(sheet->label);
  g_array_unref(sheet->notes);
  g_clear_pointer(&sheet->lists, g_hash_table_unref);
  g_array_unref(sheet->rows);
  g_string_free(sheet->text, true);
  g_free(sheet->cells);
  g_free(sheet);
}

void ms_raw_sheet_free(MsRawSheet *sheet) {
  g_clear_pointer(&sheet->baseline, free_alone);
  free_alone(sheet);
}

static bool refuse(GError **error, guint line, const char *what, guint limit) {
  g_set_error(error, MS_ERROR, MS_ERROR_LIMIT, _("line %u: this is past the limit of %u %s."), line,
              limit, what);
  return false;
}

MsRawRow *ms_raw_sheet_add_row(MsRawSheet *sheet, guint line, GError **error) {
  if (sheet->rows->len == MAX_ROWS) {
    refuse(error, line, _("rows in a table"), MS_MAX_ROWS);
    return NULL;
  }
  MsRawRow row = {.first = (guint32)sheet->n_cells, .line = line};
  g_array_append_val(sheet->rows, row);
  return &g_array_index(sheet->rows, MsRawRow, sheet->rows->len - 1);
}

static void widen(MsRawSheet *sheet, MsRawRow *row, guint width) {
  if (sheet->n_cells + width > sheet->cells_size) {
    sheet->cells_size = 2 * (sheet->n_cells + width);
    sheet->cells = g_renew(guint32, sheet->cells, sheet->cells_size);
  }
  if (row->first + row->width != sheet->n_cells) {
    memcpy(sheet->cells + sheet->n_cells, sheet->cells + row->first, row->width * sizeof(guint32));
    row->first = (guint32)sheet->n_cells;
  }
  for (; row->width < width; row->width++)
    sheet->cells[row->first + row->width] = 0;
  sheet->n_cells = row->first + width;
  sheet->width = MAX(sheet->width, width);
}

static bool is_tidy_ascii(const char *text, gsize length) {
  for (gsize i = 0; i < length; i++)
    if ((guchar)text[i] >= 0x80 || text[i] == '\r')
      return false;
  return text[0] > ' ' && text[length - 1] > ' ';
}

static bool is_invisible(const char *at) {
  gunichar c = g_utf8_get_char(at);
  return g_unichar_isspace(c) || c == 0x200b || c == 0xfeff || c == 0x200e || c == 0x200f;
}

/* Tidies the end of `all`, from `start` on. */
static void tidy(GString *all, gsize start) {
  const char *from = all->str + start, *end = all->str + all->len;
  while (from < end && is_invisible(from))
    from = g_utf8_next_char(from);
  while (from < end && is_invisible(g_utf8_prev_char(end)))
    end = g_utf8_prev_char(end);

  char *to = all->str + start;
  for (; from < end; from++) {
    if (*from != '\r')
      *to++ = *from;
    else if (from[1] != '\n')
      *to++ = '\n';
  }
  g_string_truncate(all, (gsize)(to - all->str));
  if (!ms_name_is_clean(all->str + start)) {
    g_autofree char *clean = ms_name_dup_clean(all->str + start);
    g_string_append(g_string_truncate(all, start), clean);
  }
}

static void append(GString *all, const char *text, gsize length) {
  gsize start = all->len;
  if (start + length + 2 > all->allocated_len)
    g_string_set_size(all, start + length + 1);
  memcpy(all->str + start, text, length);
  all->len = start + length;
  all->str[all->len] = '\0';
}

bool ms_raw_sheet_set(MsRawSheet *sheet, guint row, guint column, const char *text, gsize length,
                      GError **error) {
  if (length == 0)
    return true;
  MsRawRow *cells = &g_array_index(sheet->rows, MsRawRow, row);
  if (length > MS_MAX_CELL_CHARACTERS &&
      g_utf8_strlen(text, (gssize)length) > MS_MAX_CELL_CHARACTERS)
    return refuse(error, cells->line, _("characters in a cell"), MS_MAX_CELL_CHARACTERS);

  gsize start = sheet->text->len;
  append(sheet->text, text, length);
  if (sheet->kind != MS_RAW_TYPED && !is_tidy_ascii(text, length))
    tidy(sheet->text, start);
  if (sheet->text->len == start)
    return true;
  g_string_append_c(sheet->text, '\0');

  if (column >= MS_MAX_COLUMNS)
    return refuse(error, cells->line, _("columns in a table"), MS_MAX_COLUMNS);
  if (++sheet->n_filled > MS_MAX_FILLED_CELLS)
    return refuse(error, cells->line, _("cells in a project"), MS_MAX_FILLED_CELLS);
  if (sheet->bytes_before + ms_raw_sheet_size(sheet) > max_size)
    return refuse(error, cells->line, _("MiB in a file, unpacked"), MS_MAX_FILE_BYTES >> 20);
  if (column >= cells->width)
    widen(sheet, cells, column + 1);
  sheet->cells[cells->first + column] = (guint32)start;
  return true;
}

void ms_raw_sheet_append(MsRawSheet *sheet, const char *const *cells) {
  guint row = ms_raw_n_rows(sheet);
  if (!ms_raw_sheet_add_row(sheet, row, NULL))
    return;
  for (guint i = 0; cells[i]; i++)
    ms_raw_sheet_set(sheet, row, i, cells[i], strlen(cells[i]), NULL);
}

void ms_raw_sheet_mark_number(MsRawSheet *sheet, guint row, guint column) {
  if (ms_raw_slot(sheet, row, column))
    sheet->cells[ms_raw_row(sheet, row)->first + column] |= MS_RAW_NUMBER;
}
