#include "model/presets.h"

#include "base/name.h"

#include <glib/gi18n.h>
#include <string.h>

/* The first of `stops` that is outside quotes, brackets and parentheses, or else the text's end. */
static const char *find_outside(const char *text, const char *stops) {
  char closer = 0;
  for (guint depth = 0; *text; text++) {
    if (closer && *text == closer && text[1] == closer)
      text++;
    else if (closer)
      closer = *text == closer ? 0 : closer;
    else if (depth == 0 && strchr(stops, *text))
      break;
    else if (*text == '"' || *text == '[')
      closer = *text == '[' ? ']' : '"';
    else
      depth += (*text == '(') - (*text == ')' && depth > 0);
  }
  return text;
}

/* The name in "[a=b]", if that is all of `text`; else NULL. */
static char *dup_bracketed_name(const char *text) {
  MsFault fault;
  g_autoptr(MsFormula) formula = *text == '[' ? ms_formula_compile(text, &fault) : NULL;
  guint count = 0;
  const MsMention *mentions = formula ? ms_formula_mentions(formula, &count) : NULL;
  return count == 1 && !text[mentions->end] ? g_strdup(mentions->text) : NULL;
}

static void clear_item(gpointer data) {
  const MsPresetItem *item = data;
  g_free(item->header);
  g_free(item->source);
}

GArray *ms_preset_dup_items(const char *text) {
  GArray *items = g_array_new(FALSE, FALSE, sizeof(MsPresetItem));
  g_array_set_clear_func(items, clear_item);
  for (const char *start = text; start && *start;) {
    const char *sign = find_outside(start, "=;");
    const char *next = *sign == '=' ? find_outside(sign + 1, ";") : sign, *end = next;
    MsPresetItem item = {0};
    if (*sign == '=') {
      const char *header_end = sign;
      ms_name_trim(&start, &header_end);
      g_autofree char *typed = g_strndup(start, (gsize)(header_end - start));
      item.header = dup_bracketed_name(typed);
      item.header = item.header ? item.header : g_steal_pointer(&typed);
      start = sign + 1;
    }
    ms_name_trim(&start, &end);
    if (start < end || item.header) {
      item.source = g_strndup(start, (gsize)(end - start));
      item.start = (guint)(start - text);
      g_array_append_val(items, item);
    }
    start = next + (*next == ';');
  }
  return items;
}

MsColumn *ms_preset_item_column(const MsPresetItem *item, const MsTable *table) {
  g_autofree char *name = dup_bracketed_name(item->source);
  return ms_table_find_column(table, name ? name : item->source);
}

static void append_word(GString *cell, const char *word) {
  g_autofree char *with_stop = g_strconcat(word, ";", NULL);
  if (*word != '[' && find_outside(with_stop, "=;") == with_stop + strlen(word))
    g_string_append(cell, word);
  else
    ms_formula_append_name(cell, word);
}

void ms_preset_append_item(GString *cell, const char *header, const char *source) {
  g_string_append(cell, cell->len > 0 ? "; " : "");
  if (header) {
    append_word(cell, header);
    g_string_append_c(cell, '=');
  }
  g_string_append(cell, source);
}

void ms_preset_append_column(GString *cell, const char *header, const MsColumn *column) {
  ms_preset_append_item(cell, header, "");
  ms_formula_append_name(cell, ms_column_name(column));
}

const char *ms_file_name_find_flaw(const char *name) {
  enum { MAX_BYTES = 200 }; /* which leaves room for endings and temporary suffixes */
  if (g_regex_match_simple("^(con|prn|aux|nul|com[0-9]|lpt[0-9])(\\.|$)", name, G_REGEX_CASELESS,
                           0))
    return _("Windows allows no file of this name.");
  if (g_regex_match_simple("[<>:\"/\\\\|?*[:cntrl:]]|^\\.|\\.$", name, 0, 0))
    return _("A file’s name cannot start or end with a dot, or hold any of < > : \" / \\ | ? *");
  return strlen(name) > MAX_BYTES ? _("A file’s name is at most 200 bytes long.") : NULL;
}

static MsColumn *exports_column(MsDocument *document, const char *name) {
  return ms_table_builtin_column(ms_document_table(document, MS_TABLE_EXPORTS), name);
}

const char *ms_preset_cell(MsDocument *document, MsRow file, const char *column) {
  const char *text = ms_cell_text(exports_column(document, column), file);
  return text && !ms_name_equal(text, "") ? text : NULL;
}

MsTable *ms_preset_table(MsDocument *document, MsRow file) {
  const char *name = ms_preset_cell(document, file, "table");
  MsTable *table = name ? ms_document_find_table(document, name) : NULL;
  return table && ms_table_kind(table) != MS_TABLE_EXPORTS ? table : NULL;
}

GStrv ms_document_dup_presets(MsDocument *document) {
  const MsTable *exports = ms_document_table(document, MS_TABLE_EXPORTS);
  g_autoptr(GHashTable) seen = g_hash_table_new(ms_name_hash, ms_name_equal);
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  for (guint i = 0; i < ms_table_n_rows(exports); i++) {
    const char *preset = ms_preset_cell(document, ms_table_row(exports, i), "preset");
    if (preset && g_hash_table_add(seen, (char *)preset))
      g_strv_builder_add(names, preset);
  }
  return g_strv_builder_end(names);
}

GArray *ms_preset_dup_files(MsDocument *document, const char *preset) {
  const MsTable *exports = ms_document_table(document, MS_TABLE_EXPORTS);
  GArray *files = g_array_new(FALSE, FALSE, sizeof(MsRow));
  for (guint i = 0; i < ms_table_n_rows(exports); i++) {
    MsRow file = ms_table_row(exports, i);
    const char *own = ms_preset_cell(document, file, "preset");
    if (own && ms_name_equal(own, preset))
      g_array_append_val(files, file);
  }
  return files;
}

bool ms_preset_name_is_free(MsDocument *document, const char *preset) {
  g_autoptr(GArray) files = ms_preset_dup_files(document, preset);
  return !ms_name_equal(preset, "") && files->len == 0;
}

char *ms_preset_dup_free_name(MsDocument *document) {
  char *name = g_strdup("game");
  for (guint number = 2; !ms_preset_name_is_free(document, name); number++) {
    g_free(name);
    name = g_strdup_printf("game %u", number);
  }
  return name;
}

/* The rows that a copy shares with its original have the same ids. */
void ms_edit_take_presets(MsEdit *edit, MsDocument *draft) {
  static const char *const COLUMNS[] = {"name", "preset", "table", "columns", "where"};
  MsDocument *document = ms_edit_document(edit);
  MsTable *ours = ms_document_table(document, MS_TABLE_EXPORTS);
  const MsTable *drafted = ms_document_table(draft, MS_TABLE_EXPORTS);
  for (guint i = ms_table_n_rows(ours); i-- > 0;) {
    MsRow file = ms_table_row(ours, i);
    if (!ms_row_exists(drafted, file))
      ms_edit_delete_rows(edit, ours, &file, 1);
  }
  guint limit = ms_table_row_limit(ours);
  for (guint i = 0; i < ms_table_n_rows(drafted); i++) {
    MsRow from = ms_table_row(drafted, i);
    MsRow to = from < limit && ms_row_exists(ours, from)
                   ? from
                   : ms_edit_insert_rows(edit, ours, ms_table_n_rows(ours), 1);
    for (guint k = 0; k < G_N_ELEMENTS(COLUMNS); k++)
      ms_edit_set(edit, exports_column(document, COLUMNS[k]), to,
                  ms_cell_text(exports_column(draft, COLUMNS[k]), from));
  }
}

MsRow ms_edit_add_preset_file(MsEdit *edit, const char *preset, const char *name,
                              const MsTable *table, const char *columns) {
  MsDocument *document = ms_edit_document(edit);
  MsTable *exports = ms_document_table(document, MS_TABLE_EXPORTS);
  MsRow file = ms_edit_insert_rows(edit, exports, ms_table_n_rows(exports), 1);
  ms_edit_set(edit, exports_column(document, "name"), file, name);
  ms_edit_set(edit, exports_column(document, "preset"), file, preset);
  ms_edit_set(edit, exports_column(document, "table"), file, ms_table_name(table));
  ms_edit_set(edit, exports_column(document, "columns"), file, columns);
  return file;
}

void ms_edit_drop_from_presets(MsEdit *edit, const MsTable *table, const MsColumn *column) {
  MsDocument *document = ms_edit_document(edit);
  MsTable *exports = ms_document_table(document, MS_TABLE_EXPORTS);
  for (guint i = ms_table_n_rows(exports); i-- > 0;) {
    MsRow file = ms_table_row(exports, i);
    if (ms_preset_table(document, file) != table)
      continue;
    g_autoptr(GArray) items = ms_preset_dup_items(ms_preset_cell(document, file, "columns"));
    g_autoptr(GString) kept = g_string_new(NULL);
    bool is_listed = false;
    for (guint k = 0; column && k < items->len; k++) {
      const MsPresetItem *item = &g_array_index(items, MsPresetItem, k);
      if (ms_preset_item_column(item, table) == column)
        is_listed = true;
      else
        ms_preset_append_item(kept, item->header, item->source);
    }
    /* A blank list would give every column. */
    if (!column || (is_listed && kept->len == 0))
      ms_edit_delete_rows(edit, exports, &file, 1);
    else if (is_listed)
      ms_edit_set(edit, exports_column(document, "columns"), file, kept->str);
  }
}
