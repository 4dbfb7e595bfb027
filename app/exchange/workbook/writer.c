/* The parts follow ECMA-376 and keep what it calls optional but some readers need: each cell names
 * its place, and text lies in the shared strings. */
#include "exchange/workbook/writer.h"

#include "exchange/import/xlsx-package.h"
#include "exchange/text-length.h"
#include "model/error.h"

#include <glib/gi18n.h>
#include <gsf/gsf.h>

#define PROLOGUE "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n"
#define SCHEMAS "http://schemas.openxmlformats.org/"
#define MAIN_SPACE " xmlns=\"" SCHEMAS "spreadsheetml/2006/main\""
#define RELATIONS SCHEMAS "officeDocument/2006/relationships"
#define FONT(look) "<font>" look "<name val=\"Calibri\"/><family val=\"2\"/></font>"
#define SIZE "<sz val=\"11\"/>"
#define GREY "<color rgb=\"FF808080\"/>"

/* zlib's default level takes four times as long, for a file that is a quarter smaller. */
enum { DEFLATE_LEVEL = 1, FLUSH_BYTES = 1 << 16, TEXT_FORMAT_ID = 49 };

/* The first four fonts are in the order of MS_STYLE_GREY and MS_STYLE_ITALIC. */
// clang-format off
static const char styles_head[] =
    "<styleSheet" MAIN_SPACE "><fonts count=\"5\">"
    FONT(SIZE) FONT(SIZE GREY) FONT("<i/>" SIZE) FONT("<i/>" SIZE GREY) FONT("<b/>" SIZE)
    "</fonts><fills count=\"3\">"
    "<fill><patternFill patternType=\"none\"/></fill>"
    "<fill><patternFill patternType=\"gray125\"/></fill>"
    "<fill><patternFill patternType=\"solid\"><fgColor rgb=\"FFEBEBEB\"/></patternFill></fill>"
    "</fills><borders count=\"2\">"
    "<border><left/><right/><top/><bottom/><diagonal/></border>"
    "<border><left/><right/><top/><bottom style=\"thin\"><color auto=\"1\"/></bottom><diagonal/></border>"
    "</borders><cellStyleXfs count=\"1\">"
    "<xf numFmtId=\"0\" fontId=\"0\" fillId=\"0\" borderId=\"0\"/>"
    "</cellStyleXfs><cellXfs count=\"9\">";

static const char styles_tail[] =
    "<xf numFmtId=\"0\" fontId=\"4\" fillId=\"2\" borderId=\"1\" xfId=\"0\""
    " applyFont=\"1\" applyFill=\"1\" applyBorder=\"1\"/>"
    "</cellXfs><cellStyles count=\"1\"><cellStyle name=\"Normal\" xfId=\"0\" builtinId=\"0\"/>"
    "</cellStyles></styleSheet>";
// clang-format on

typedef struct {
  char *name;              /* escaped */
  guint n_columns, n_rows; /* 0 for a hidden sheet */
} Sheet;

struct MsWorkbookWriter {
  GsfOutput *file;
  GsfOutfile *zip;
  GsfOutput *part; /* the one being written */
  GString *out;    /* what it has yet to be given */
  bool failed;

  GArray *sheets;
  GPtrArray *strings;
  GHashTable *string_numbers;
  GString *row_name, *text;
  guint n_rows, n_cells; /* so far, in the sheet and in its row */
};

static void clear_sheet(gpointer sheet) {
  g_free(((Sheet *)sheet)->name);
}

MsWorkbookWriter *ms_workbook_writer_new(void) {
  ms_package_start_libraries();
  MsWorkbookWriter *self = g_new0(MsWorkbookWriter, 1);
  self->file = gsf_output_memory_new();
  self->zip = gsf_outfile_zip_new(self->file, NULL);
  self->out = g_string_new(NULL);
  self->sheets = g_array_new(FALSE, FALSE, sizeof(Sheet));
  g_array_set_clear_func(self->sheets, clear_sheet);
  self->strings = g_ptr_array_new_with_free_func(g_free);
  self->string_numbers = g_hash_table_new(g_str_hash, g_str_equal);
  self->row_name = g_string_new(NULL);
  self->text = g_string_new(NULL);
  return self;
}

static void flush(MsWorkbookWriter *self, gsize least) {
  if (self->out->len < least)
    return;
  self->failed |= !gsf_output_write(self->part, self->out->len, (const guint8 *)self->out->str);
  g_string_truncate(self->out, 0);
}

static void end_part(MsWorkbookWriter *self) {
  if (!self->part)
    return;
  flush(self, 1);
  self->failed |= !gsf_output_close(self->part);
  g_clear_object(&self->part);
}

static GString *begin_part(MsWorkbookWriter *self, const char *name) {
  end_part(self);
  g_autoptr(GDateTime) date = g_date_time_new_utc(2000, 1, 1, 0, 0, 0);
  self->part = gsf_outfile_new_child_full(self->zip, name, FALSE, "deflate-level", DEFLATE_LEVEL,
                                          "modtime", date, "zip64", FALSE, NULL);
  return g_string_append(self->out, PROLOGUE);
}

static void end_zip(MsWorkbookWriter *self) {
  end_part(self);
  if (self->zip)
    self->failed |= !gsf_output_close(GSF_OUTPUT(self->zip));
  g_clear_object(&self->zip);
}

void ms_workbook_writer_free(MsWorkbookWriter *self) {
  end_zip(self);
  g_object_unref(self->file);
  g_string_free(self->out, TRUE);
  g_array_unref(self->sheets);
  g_hash_table_unref(self->string_numbers);
  g_ptr_array_unref(self->strings);
  g_string_free(self->row_name, TRUE);
  g_string_free(self->text, TRUE);
  g_free(self);
}

/* "A" for 0, "AA" for 26. */
static GString *append_letters(GString *out, guint column) {
  if (column >= 27 * 26)
    g_string_append_c(out, (char)('A' + (column / 26 - 1) / 26 - 1));
  if (column >= 26)
    g_string_append_c(out, (char)('A' + (column / 26 - 1) % 26));
  return g_string_append_c(out, (char)('A' + column % 26));
}

static void append_range(GString *out, const Sheet *sheet, const char *pin) {
  g_string_append_printf(out, "%sA%s1:%s", pin, pin, pin);
  g_string_append_printf(append_letters(out, sheet->n_columns - 1), "%s%u", pin, sheet->n_rows);
}

static void end_sheet(MsWorkbookWriter *self) {
  if (self->sheets->len == 0)
    return;
  const Sheet *sheet = &g_array_index(self->sheets, Sheet, self->sheets->len - 1);
  g_string_append(self->out, self->n_rows > 0 ? "</row></sheetData>" : "</sheetData>");
  if (sheet->n_columns > 0) {
    append_range(g_string_append(self->out, "<autoFilter ref=\""), sheet, "");
    g_string_append(self->out, "\"/>");
  }
  g_string_append(self->out, "</worksheet>");
  self->n_rows = 0;
}

static GString *begin_sheet(MsWorkbookWriter *self, Sheet sheet) {
  end_sheet(self);
  g_array_append_val(self->sheets, sheet);
  g_autofree char *part = g_strdup_printf("xl/worksheets/sheet%u.xml", self->sheets->len);
  return g_string_append(begin_part(self, part), "<worksheet" MAIN_SPACE ">");
}

void ms_workbook_begin_table(MsWorkbookWriter *self, const char *name, const MsColumnLook *looks,
                             guint n_columns, guint n_rows) {
  Sheet sheet = {g_markup_escape_text(name, -1), n_columns, n_rows};
  GString *out = g_string_append(begin_sheet(self, sheet), "<dimension ref=\"");
  append_range(out, &sheet, "");
  g_string_append(out, "\"/><sheetViews><sheetView workbookViewId=\"0\">"
                       "<pane xSplit=\"1\" ySplit=\"1\" topLeftCell=\"B2\""
                       " activePane=\"bottomRight\" state=\"frozen\"/>"
                       "</sheetView></sheetViews><sheetFormatPr defaultRowHeight=\"15\"/><cols>");
  for (guint c = 0; c < n_columns; c++)
    g_string_append_printf(
        out, "<col min=\"%u\" max=\"%u\" width=\"%u\" style=\"%u\" customWidth=\"1\"/>", c + 1,
        c + 1, looks[c].width, looks[c].style);
  g_string_append(out, "</cols><sheetData>");
}

void ms_workbook_begin_hidden(MsWorkbookWriter *self, const char *name) {
  g_string_append(begin_sheet(self, (Sheet){g_markup_escape_text(name, -1)}), "<sheetData>");
}

void ms_workbook_begin_row(MsWorkbookWriter *self) {
  flush(self, FLUSH_BYTES);
  g_string_append(self->out, self->n_rows > 0 ? "</row><row r=\"" : "<row r=\"");
  ms_value_append(MS_INT(++self->n_rows), g_string_truncate(self->row_name, 0));
  g_string_append(g_string_append(self->out, self->row_name->str), "\">");
  self->n_cells = 0;
}

static guint share(MsWorkbookWriter *self, const char *text) {
  gpointer number;
  if (g_hash_table_lookup_extended(self->string_numbers, text, NULL, &number))
    return GPOINTER_TO_UINT(number);
  char *copy = g_strdup(text);
  g_hash_table_insert(self->string_numbers, copy, GUINT_TO_POINTER(self->strings->len));
  g_ptr_array_add(self->strings, copy);
  return self->strings->len - 1;
}

static void append_cell(MsWorkbookWriter *self, MsCellStyle style, const char *type,
                        MsValue number) {
  GString *out = append_letters(g_string_append(self->out, "<c r=\""), self->n_cells - 1);
  g_string_append_len(out, self->row_name->str, (gssize)self->row_name->len);
  if (style != MS_STYLE_PLAIN)
    g_string_append_c(g_string_append(out, "\" s=\""), (char)('0' + style));
  ms_value_append(number, g_string_append(out, type));
  g_string_append(out, "</v></c>");
}

bool ms_workbook_add_cell(MsWorkbookWriter *self, MsValue value, MsCellStyle style) {
  self->n_cells++;
  if (value.kind == MS_VALUE_INT || value.kind == MS_VALUE_NUMBER) {
    append_cell(self, style, "\"><v>", value);
  } else if (value.kind == MS_VALUE_BOOL) {
    append_cell(self, style, "\" t=\"b\"><v>", MS_INT(value.flag));
  } else if (value.kind != MS_VALUE_EMPTY) {
    ms_value_append(value, g_string_truncate(self->text, 0));
    if (ms_text_exceeds(self->text->str, MS_WORKBOOK_MAX_TEXT))
      return false;
    if (self->text->len > 0)
      append_cell(self, style, "\" t=\"s\"><v>", MS_INT(share(self, self->text->str)));
  }
  return true;
}

/* What XML cannot hold is spelt "_x000D_", and so is the underscore of text that looks like that.
 */
static void append_text(GString *out, const char *text) {
  for (const char *p = text; *p; p = g_utf8_next_char(p)) {
    gunichar c = (guchar)*p < 0x80 ? (guchar)*p : g_utf8_get_char(p);
    if ((c < ' ' && c != '\t' && c != '\n') || c == 0xFFFE || c == 0xFFFF ||
        (c == '_' && p[1] == 'x' && strspn(p + 2, "0123456789ABCDEFabcdef") == 4 && p[6] == '_'))
      g_string_append_printf(out, "_x%04X_", c);
    else if (c == '&' || c == '<' || c == '>')
      g_string_append(out, c == '&' ? "&amp;" : c == '<' ? "&lt;" : "&gt;");
    else if (c < 0x80)
      g_string_append_c(out, *p);
    else
      g_string_append_unichar(out, c);
  }
}

static void write_strings(MsWorkbookWriter *self) {
  GString *out = g_string_append(begin_part(self, "xl/sharedStrings.xml"), "<sst" MAIN_SPACE ">");
  for (guint i = 0; i < self->strings->len; i++) {
    append_text(g_string_append(out, "<si><t xml:space=\"preserve\">"), self->strings->pdata[i]);
    g_string_append(out, "</t></si>");
    flush(self, FLUSH_BYTES);
  }
  g_string_append(out, "</sst>");
}

static void write_styles(MsWorkbookWriter *self) {
  GString *out = g_string_append(begin_part(self, "xl/styles.xml"), styles_head);
  for (guint style = 0; style < MS_STYLE_HEADER; style++)
    g_string_append_printf(
        out,
        "<xf numFmtId=\"%d\" fontId=\"%u\" fillId=\"0\" borderId=\"0\" xfId=\"0\""
        " applyNumberFormat=\"1\" applyFont=\"1\"/>",
        style & MS_STYLE_TEXT ? TEXT_FORMAT_ID : 0, style % MS_STYLE_TEXT);
  g_string_append(out, styles_tail);
}

static void write_sheet_list(MsWorkbookWriter *self) {
  GString *out = begin_part(self, "xl/workbook.xml");
  g_autoptr(GString) filters = g_string_new(NULL);
  g_string_append(out, "<workbook" MAIN_SPACE " xmlns:r=\"" RELATIONS "\">"
                       "<bookViews><workbookView/></bookViews><sheets>");
  for (guint i = 0; i < self->sheets->len; i++) {
    const Sheet *sheet = &g_array_index(self->sheets, Sheet, i);
    g_string_append_printf(out, "<sheet name=\"%s\" sheetId=\"%u\"%s r:id=\"rId%u\"/>", sheet->name,
                           i + 1, sheet->n_columns > 0 ? "" : " state=\"hidden\"", i + 1);
    if (sheet->n_columns == 0)
      continue;
    g_string_append_printf(
        filters,
        "<definedName name=\"_xlnm._FilterDatabase\" localSheetId=\"%u\" hidden=\"1\">'%s'!", i,
        sheet->name);
    append_range(filters, sheet, "$");
    g_string_append(filters, "</definedName>");
  }
  g_string_append_printf(out, "</sheets><definedNames>%s</definedNames></workbook>", filters->str);
}

/* The package lists each part twice: by its type, and as related to the part that uses it. */
static void list_part(GString *types, GString *relations, guint id, const char *kind,
                      const char *path) {
  g_string_append_printf(types,
                         "<Override PartName=\"/xl/%s\" ContentType=\"application/"
                         "vnd.openxmlformats-officedocument.spreadsheetml.%s+xml\"/>",
                         path, kind);
  if (relations)
    g_string_append_printf(relations,
                           "<Relationship Id=\"rId%u\" Type=\"" RELATIONS "/%s\" Target=\"%s\"/>",
                           id, kind, path);
}

static void write_relations(MsWorkbookWriter *self, const char *part, const char *relations) {
  g_string_append_printf(begin_part(self, part),
                         "<Relationships xmlns=\"" SCHEMAS
                         "package/2006/relationships\">%s</Relationships>",
                         relations);
}

static void write_part_lists(MsWorkbookWriter *self) {
  g_autoptr(GString) types = g_string_new(NULL);
  g_autoptr(GString) relations = g_string_new(NULL);
  guint n_sheets = self->sheets->len;
  list_part(types, NULL, 0, "sheet.main", "workbook.xml");
  for (guint id = 1; id <= n_sheets; id++) {
    g_autofree char *path = g_strdup_printf("worksheets/sheet%u.xml", id);
    list_part(types, relations, id, "worksheet", path);
  }
  list_part(types, relations, n_sheets + 1, "styles", "styles.xml");
  list_part(types, relations, n_sheets + 2, "sharedStrings", "sharedStrings.xml");
  write_relations(self, "xl/_rels/workbook.xml.rels", relations->str);
  write_relations(self, "_rels/.rels",
                  "<Relationship Id=\"rId1\" Type=\"" RELATIONS "/officeDocument\""
                  " Target=\"xl/workbook.xml\"/>");
  g_string_append_printf(begin_part(self, "[Content_Types].xml"),
                         "<Types xmlns=\"" SCHEMAS "package/2006/content-types\">"
                         "<Default Extension=\"rels\" ContentType=\"application/"
                         "vnd.openxmlformats-package.relationships+xml\"/>"
                         "<Default Extension=\"xml\" ContentType=\"application/xml\"/>%s</Types>",
                         types->str);
}

bool ms_workbook_finish(MsWorkbookWriter *self, MsStage *stage, const char *name, GError **error) {
  end_sheet(self);
  write_strings(self);
  write_styles(self);
  write_sheet_list(self);
  write_part_lists(self);
  end_zip(self);
  if (self->failed) {
    g_set_error_literal(error, MS_ERROR, MS_ERROR_LIMIT,
                        _("A workbook’s sheet holds at most 4 GiB. Export as CSV instead."));
    return false;
  }
  ms_stage_add(stage, name, gsf_output_memory_get_bytes(GSF_OUTPUT_MEMORY(self->file)),
               (gsize)gsf_output_size(self->file));
  return true;
}
