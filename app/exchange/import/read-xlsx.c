#include "exchange/import/readers.h"
#include "exchange/import/xlsx-book.h"

/* In a workbook that we exported, this sheet lists each visible sheet, its table, and the hidden
 * sheet that holds a copy of it. */
#define INDEX_SHEET "~monstersheet"
enum { VISIBLE, TABLE, BASELINE };

static gint find_sheet(const MsBook *book, const char *name) {
  for (guint i = 0; i < book->sheets->len; i++)
    if (g_str_equal(g_array_index(book->sheets, MsBookSheet, i).name, name))
      return (gint)i;
  return -1;
}

static void attach_baselines(const MsBook *book, MsRawSheet **sheets) {
  gint position = find_sheet(book, INDEX_SHEET);
  if (position < 0)
    return;
  g_autoptr(MsRawSheet) index = g_steal_pointer(&sheets[position]);
  for (guint row = 1; row < ms_raw_n_rows(index); row++) {
    gint visible = find_sheet(book, ms_raw_cell(index, row, VISIBLE));
    gint hidden = find_sheet(book, ms_raw_cell(index, row, BASELINE));
    g_autoptr(MsRawSheet) baseline = hidden < 0 ? NULL : g_steal_pointer(&sheets[hidden]);
    MsRawSheet *sheet = visible < 0 ? NULL : sheets[visible];
    if (!sheet || sheet->baseline || !baseline || baseline->baseline || !ms_raw_n_rows(baseline))
      continue;
    sheet->baseline = g_steal_pointer(&baseline);
    g_free(sheet->name);
    sheet->name = g_strdup(ms_raw_cell(index, row, TABLE));
  }
}

static bool read_sheets(MsImportSource *source, MsBook *book, MsRawSheet **sheets, GError **error) {
  gsize bytes = 0;
  for (guint i = 0; i < book->sheets->len; i++) {
    const MsBookSheet *entry = &g_array_index(book->sheets, MsBookSheet, i);
    g_autofree char *label = g_strdup_printf("%s, %s", source->name, entry->name);
    sheets[i] = ms_raw_sheet_new(MS_RAW_WORKBOOK, entry->name, label);
    sheets[i]->bytes_before = bytes;
    if (!ms_book_read_cells(book, entry, sheets[i], error)) {
      g_prefix_error(error, "%s: ", entry->name);
      return false;
    }
    bytes += ms_raw_sheet_size(sheets[i]);
  }
  return true;
}

bool ms_read_xlsx(MsImportSource *source, GBytes *bytes, GError **error) {
  g_autoptr(MsBook) book = ms_book_open(bytes, error);
  if (!book)
    return false;
  g_autofree MsRawSheet **sheets = g_new0(MsRawSheet *, book->sheets->len + 1);
  bool ok = read_sheets(source, book, sheets, error);
  if (ok)
    attach_baselines(book, sheets);
  for (guint i = 0; i < book->sheets->len; i++)
    if (sheets[i])
      g_ptr_array_add(source->sheets, sheets[i]);
  return ok;
}
