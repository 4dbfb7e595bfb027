/* A workbook of resolved values, for a colleague to read or change. Each sheet has a hidden twin as
 * it was exported, listed in a hidden index, so that importing the workbook again applies only the
 * cells that have changed. */
#include "exchange/engines/engine.h"
#include "formula/name.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <locale.h>
#include <xlsxwriter.h>

enum {
  MAX_SHEET_NAME = 31, /* UTF-16 units */
  MEASURED_ROWS = 200,
  MAX_WIDTH = 40,
  GREY = 0x808080,
  HEADER_FILL = 0xEBEBEB,
};

#define INDEX_SHEET "~monstersheet"

typedef enum { STYLE_TEXT = 1, STYLE_INHERITED = 2, STYLE_COMPUTED = 4, N_STYLES = 8 } Style;

typedef struct {
  lxw_workbook *workbook;
  lxw_format *header, *styles[N_STYLES];
  GHashTable *sheet_names;
  GString *text;
} Book;

static void add_formats(Book *book) {
  book->header = workbook_add_format(book->workbook);
  format_set_bold(book->header);
  format_set_bg_color(book->header, HEADER_FILL);
  format_set_bottom(book->header, LXW_BORDER_THIN);
  for (guint style = 1; style < N_STYLES; style++) {
    lxw_format *format = book->styles[style] = workbook_add_format(book->workbook);
    /* So that "007" and "1..6" stay text when someone types them. */
    if (style & STYLE_TEXT)
      format_set_num_format(format, "@");
    if (style & STYLE_INHERITED)
      format_set_font_color(format, GREY);
    if (style & STYLE_COMPUTED)
      format_set_italic(format);
  }
}

/* As much of `wanted` as Excel allows, numbered if another sheet has that name. */
static lxw_worksheet *add_sheet(Book *book, const char *wanted) {
  for (guint n = 1;; n++) {
    g_autofree char *suffix = n > 1 ? g_strdup_printf(" %u", n) : g_strdup("");
    GString *name = g_string_new(NULL);
    gsize units = strlen(suffix);
    for (const char *p = wanted; *p; p = g_utf8_next_char(p)) {
      gunichar c = g_utf8_get_char(p);
      units += c > 0xFFFF ? 2 : 1;
      if (units <= MAX_SHEET_NAME)
        g_string_append_unichar(name, strchr("[]:*?/\\'", *p) ? '_' : c);
    }
    char *text = g_string_free(g_string_append(name, suffix), FALSE);
    if (!g_hash_table_contains(book->sheet_names, text)) {
      g_hash_table_add(book->sheet_names, text);
      return workbook_add_worksheet(book->workbook, text);
    }
    g_free(text);
  }
}

/* Spreadsheets read "_x000D_" as one character, unless its own underscore is written that way. */
static lxw_error write_text(lxw_worksheet *sheet, guint row, guint column, const char *text,
                            lxw_format *format) {
  g_autoptr(GString) escaped = strstr(text, "_x") ? g_string_new(NULL) : NULL;
  for (const char *p = text; escaped && *p; p++) {
    g_string_append_c(escaped, *p);
    if (g_str_has_prefix(p, "_x") && strspn(p + 2, "0123456789ABCDEFabcdef") == 4 && p[6] == '_')
      g_string_append(escaped, "x005F_");
  }
  return worksheet_write_string(sheet, row, column, escaped ? escaped->str : text, format);
}

static lxw_error write_value(const Book *book, lxw_worksheet *sheet, guint row, guint column,
                             MsValue value, lxw_format *format) {
  if (value.kind == MS_VALUE_NUMBER)
    return worksheet_write_number(sheet, row, column, value.number, format);
  /* A spreadsheet keeps 15 digits. */
  if (value.kind == MS_VALUE_INT && ABS((double)value.integer) < 1e15)
    return worksheet_write_number(sheet, row, column, (double)value.integer, format);
  if (value.kind == MS_VALUE_BOOL)
    return worksheet_write_boolean(sheet, row, column, value.flag, format);
  ms_value_append(value, g_string_truncate(book->text, 0));
  return book->text->len > 0 ? write_text(sheet, row, column, book->text->str, format)
                             : LXW_NO_ERROR;
}

static Style column_style(const MsColumn *column) {
  MsType type = ms_column_spec(column)->type;
  return ms_type_is_numeric(type) || type == MS_TYPE_BOOL ? 0 : STYLE_TEXT;
}

static lxw_format *cell_format(const Book *book, const MsColumn *column, MsRow row) {
  MsSource source = ms_cell_source(column, row);
  return book->styles[column_style(column) | (source.holder != row ? STYLE_INHERITED : 0) |
                      (source.formula ? STYLE_COMPUTED : 0)];
}

static guint text_width(const char *text) {
  guint width = 0;
  for (; *text && width < MAX_WIDTH; text = g_utf8_next_char(text))
    width += g_unichar_iswide(g_utf8_get_char(text)) ? 2 : 1;
  return width;
}

static void lay_out(const Book *book, lxw_worksheet *sheet, const MsTable *table) {
  guint n_rows = ms_table_n_rows(table), n_columns = ms_table_n_columns(table);
  for (guint c = 0; c < n_columns; c++) {
    const MsColumn *column = ms_table_column(table, c);
    guint width = text_width(ms_column_name(column)) + 2; /* for the filter's button */
    for (guint r = 0; r < MIN(n_rows, MEASURED_ROWS); r++) {
      ms_value_append(ms_cell_value(column, ms_table_row(table, r)),
                      g_string_truncate(book->text, 0));
      width = MAX(width, text_width(book->text->str));
    }
    worksheet_set_column(sheet, c, c, width + 2, book->styles[column_style(column)]);
  }
  worksheet_freeze_panes(sheet, 1, 1);
  worksheet_autofilter(sheet, 0, 0, n_rows, n_columns - 1);
}

static bool fill_sheet(const Book *book, lxw_worksheet *sheet, const MsTable *table, bool styled,
                       GError **error) {
  guint n_columns = ms_table_n_columns(table);
  for (guint c = 0; c < n_columns; c++)
    write_text(sheet, 0, c, ms_column_name(ms_table_column(table, c)), book->header);
  for (guint r = 0; r < ms_table_n_rows(table); r++) {
    MsRow row = ms_table_row(table, r);
    for (guint c = 0; c < n_columns; c++) {
      const MsColumn *column = ms_table_column(table, c);
      lxw_error failure = write_value(book, sheet, r + 1, c, ms_cell_value(column, row),
                                      styled ? cell_format(book, column, row) : NULL);
      if (failure != LXW_NO_ERROR)
        return ms_engine_refuse(error, column, row,
                                failure == LXW_ERROR_MAX_STRING_LENGTH_EXCEEDED
                                    ? _("A spreadsheet’s cell holds at most 32,767 characters.")
                                    : lxw_strerror(failure));
    }
  }
  return true;
}

static bool report_failure(GError **error, lxw_error failure) {
  g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, _("The workbook could not be written: %s"),
              lxw_strerror(failure));
  return false;
}

static bool fill_book(Book *book, MsDocument *document, GError **error) {
  guint n_tables = ms_document_n_tables(document);
  g_autofree lxw_worksheet **sheets = g_new(lxw_worksheet *, n_tables);
  for (guint t = 0; t < n_tables; t++) {
    const MsTable *table = ms_document_table(document, t);
    if (!(sheets[t] = add_sheet(book, ms_table_name(table))))
      return report_failure(error, LXW_ERROR_CREATING_TMPFILE);
    lay_out(book, sheets[t], table);
    if (!fill_sheet(book, sheets[t], table, true, error))
      return false;
  }
  lxw_worksheet *index = workbook_add_worksheet(book->workbook, INDEX_SHEET);
  if (!index)
    return report_failure(error, LXW_ERROR_CREATING_TMPFILE);
  worksheet_hide(index);
  write_text(index, 0, 0, "monstersheet-baseline", NULL);
  worksheet_write_number(index, 0, 1, 1, NULL);
  for (guint t = 0; t < n_tables; t++) {
    const MsTable *table = ms_document_table(document, t);
    g_autofree char *name = g_strdup_printf("~%u", t + 1);
    lxw_worksheet *twin = add_sheet(book, name);
    if (!twin)
      return report_failure(error, LXW_ERROR_CREATING_TMPFILE);
    worksheet_hide(twin);
    write_text(index, t + 1, 0, sheets[t]->name, NULL);
    write_text(index, t + 1, 1, ms_table_name(table), NULL);
    write_text(index, t + 1, 2, twin->name, NULL);
    if (!fill_sheet(book, twin, table, false, error))
      return false;
  }
  return true;
}

static bool write_book(MsDocument *document, const char *path, GError **error) {
  g_autoptr(GHashTable) names = g_hash_table_new_full(ms_name_hash, ms_name_equal, g_free, NULL);
  g_hash_table_add(names, g_strdup(INDEX_SHEET));
  g_hash_table_add(names, g_strdup("History")); /* Excel keeps this name for itself */
  g_autoptr(GString) text = g_string_new(NULL);
  lxw_workbook_options options = {.constant_memory = LXW_TRUE};
  Book book = {workbook_new_opt(path, &options), .sheet_names = names, .text = text};
  /* A fixed date, so that the same data gives the same bytes. */
  workbook_set_properties(book.workbook, &(lxw_doc_properties){.created = 946684800});
  add_formats(&book);
  bool filled = fill_book(&book, document, error);
  lxw_error failure = workbook_close(book.workbook);
  return filled && (failure == LXW_NO_ERROR || report_failure(error, failure));
}

static bool write_xlsx(MsDocument *document, const MsExportOptions *options, MsStage *stage,
                       GError **error) {
  const char *path = ms_stage_reserve(stage, "monstersheet.xlsx");
  if (!path)
    return true; /* the stage's commit reports why */
  /* The library writes numbers with printf, which would give 1,5 in German. */
  locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0), before = uselocale(plain);
  bool written = write_book(document, path, error);
  uselocale(before);
  freelocale(plain);
  return written;
}

const MsExportFormat ms_export_xlsx = {
    .name = "xlsx",
    .title = N_("Excel Workbook"),
    .detail = N_("A sheet for each table; a colleague’s changes can be imported back"),
    .write = write_xlsx,
};
