#include "model/name-uses-private.h"

#include "base/name.h"
#include "formula/row-index.h"
#include "model/known-names.h"
#include "model/new-builtins.h"
#include "model/presets.h"

/* The table whose rows the column holds the names of, or NULL. */
static const MsTable *table_named_in(const MsColumn *column) {
  if (!column)
    return NULL;
  return column->spec->role == MS_ROLE_NAME ? column->table : column->resolved.target;
}

/* False for a name that is no column after a word such as "self.". */
static bool parse_column(MsDocument *document, const char *name, MsRuleName *parsed) {
  return ms_rule_named(document, name) == MS_NO_ROW && ms_rule_name_parse(name, parsed) &&
         parsed->column;
}

/* Whether text that is compared with a name stands for a row of the subject's table. While a rule
 * may mean a namesake in another table, it goes on meaning that. */
static bool compares_rows(const MsUsedName *subject, const MsColumn *host,
                          const MsMention *mention) {
  MsDocument *document = host->table->document;
  const char *name = mention->context;
  if (mention->table) {
    const MsTable *table = ms_document_find_table(document, mention->table);
    return table && table_named_in(ms_table_find_column(table, name)) == subject->table;
  }
  if (host->spec->type != MS_TYPE_RULE)
    return table_named_in(ms_name_equal(name, "inherited")
                              ? host
                              : ms_table_find_column(host->table, name)) == subject->table;
  MsRuleName parsed;
  if (!parse_column(document, name, &parsed))
    return subject->table->kind == MS_TABLE_ELEMENTS &&
           ms_name_equal(name, ms_rule_words[MS_RULE_WORD_ELEMENT].text);
  bool found = false;
  for (const MsTableKind *kind = ms_rule_word_tables(parsed.word); *kind != MS_TABLE_USER; kind++) {
    const MsTable *named =
        table_named_in(ms_readable_column(ms_document_table(document, *kind), parsed.column));
    if (named && named != subject->table && ms_resolved_find_row(named, mention->text) != MS_NO_ROW)
      return false;
    found |= named == subject->table;
  }
  return found;
}

/* Whether a column's name after `word` means the subject. While another table that the word covers
 * has a column of that name in use, it goes on meaning that. */
static bool means_column(const MsUsedName *subject, MsRuleWord word, const char *name) {
  bool found = false;
  for (const MsTableKind *kind = ms_rule_word_tables(word); *kind != MS_TABLE_USER; kind++) {
    const MsTable *table = ms_document_table(subject->table->document, *kind);
    const MsColumn *column = ms_readable_column(table, name);
    if (column && column != subject->column && !ms_column_is_unused(column) &&
        !ms_table_is_unused(table))
      return false;
    found |= column == subject->column;
  }
  return found;
}

static bool names_subject(const MsUsedName *subject, const MsColumn *host, const char *name) {
  MsDocument *document = host->table->document;
  MsRuleName parsed;
  if (host->spec->type != MS_TYPE_RULE)
    return subject->kind == MS_SUBJECT_COLUMN &&
           ms_table_find_column(host->table, name) == subject->column;
  if (subject->kind == MS_SUBJECT_ROWS)
    return subject->table && subject->table->kind == MS_TABLE_RULES && !ms_name_is_of_hit(name);
  return subject->kind == MS_SUBJECT_COLUMN && parse_column(document, name, &parsed) &&
         means_column(subject, parsed.word, parsed.column);
}

static bool is_named(const MsTable *table, const char *name) {
  return table && !table->is_hidden && ms_name_equal(name, table->name);
}

/* Whether the mention is in a place where the subject's kind of name stands. */
static bool could_mean(const MsUsedName *subject, const MsColumn *host, const MsMention *mention) {
  bool rows = subject->kind == MS_SUBJECT_ROWS;
  switch (mention->kind) {
  case MS_MENTION_NAME:
    return names_subject(subject, host, mention->text);
  case MS_MENTION_STATUS:
    return rows && subject->table && subject->table->kind == MS_TABLE_STATUSES;
  case MS_MENTION_TABLE:
    return subject->kind == MS_SUBJECT_TABLE && is_named(subject->table, mention->text);
  case MS_MENTION_LOOKUP_ROW:
    return rows && is_named(subject->table, mention->context);
  case MS_MENTION_LOOKUP_COLUMN:
  case MS_MENTION_KEY_COLUMN:
  case MS_MENTION_FIELD:
    return subject->kind == MS_SUBJECT_COLUMN && is_named(subject->table, mention->context) &&
           ms_name_equal(mention->text, subject->column->spec->name);
  case MS_MENTION_COMPARED:
  case MS_MENTION_CRITERION:
    return rows && subject->table && compares_rows(subject, host, mention);
  case MS_MENTION_ROW_KEY:
  case MS_MENTION_COLUMN_KEY:
    return false;
  default:
    return rows && host->resolved.target == subject->table;
  }
}

/* One name or a list of them with the subject renamed, keeping the spacing; NULL if it is not
 * in. */
static char *dup_renamed_items(const MsUsedName *subject, const char *text, bool is_list) {
  if (!is_list || !strchr(text, ';'))
    return g_strdup(g_hash_table_lookup(subject->names, text));
  g_auto(GStrv) items = g_strsplit(text, ";", -1);
  bool found = false;
  for (char **item = items; *item; item++) {
    const char *new_name = g_hash_table_lookup(subject->names, *item);
    if (new_name) {
      g_autofree char *old = *item;
      *item = g_strdup_printf("%.*s%s", (int)strspn(old, " "), old, new_name);
      found = true;
    }
  }
  return found ? g_strjoinv(";", items) : NULL;
}

static bool append_renamed(GString *text, const MsUsedName *subject, const MsColumn *host,
                           const MsMention *mention) {
  if (mention->kind == MS_MENTION_NAME && subject->kind == MS_SUBJECT_ROWS) {
    const char *rule = g_hash_table_lookup(subject->names, mention->text);
    if (rule)
      ms_formula_append_name(text, rule);
    return rule != NULL;
  }
  if (mention->kind == MS_MENTION_CRITERION) {
    const char *key = ms_criterion_key(mention->text);
    const char *row = g_hash_table_lookup(subject->names, key);
    g_autofree char *criterion =
        row ? g_strdup_printf("%.*s%s", (int)(key - mention->text), mention->text, row) : NULL;
    if (criterion)
      ms_formula_append_text(text, criterion);
    return criterion != NULL;
  }
  if (mention->kind == MS_MENTION_NAME || mention->kind == MS_MENTION_FIELD) {
    gsize side = host->spec->type == MS_TYPE_RULE && mention->kind == MS_MENTION_NAME
                     ? strcspn(mention->text, ".") + 1
                     : 0;
    g_string_append_len(text, mention->text, (gssize)side);
    ms_formula_append_name(text, subject->new_name);
    return true;
  }
  g_autofree char *renamed = subject->kind == MS_SUBJECT_ROWS
                                 ? dup_renamed_items(subject, mention->text, true)
                                 : g_strdup(subject->new_name);
  if (renamed)
    ms_formula_append_text(text, renamed);
  return renamed != NULL;
}

static char *dup_renamed_formula(const MsUsedName *subject, const MsColumn *host,
                                 const MsBinding *binding) {
  guint n_mentions = 0;
  const MsMention *mentions =
      binding->formula ? ms_formula_mentions(binding->formula, &n_mentions) : NULL;
  g_autoptr(GString) text = NULL;
  guint copied = 0;
  for (guint i = 0; i < n_mentions; i++) {
    if (mentions[i].start < copied || !could_mean(subject, host, &mentions[i]))
      continue;
    if (!text)
      text = g_string_new(NULL);
    gsize length = text->len;
    g_string_append_len(text, binding->text + copied, mentions[i].start - copied);
    if (append_renamed(text, subject, host, &mentions[i]))
      copied = mentions[i].end;
    else
      g_string_truncate(text, length);
  }
  return copied > 0 ? g_strconcat(text->str, binding->text + copied, NULL) : NULL;
}

static char *dup_renamed_literal(const MsUsedName *subject, const MsColumn *host,
                                 const char *text) {
  char *renamed = dup_renamed_items(subject, text, host->spec->type == MS_TYPE_LIST);
  if (!renamed || host->spec->role != MS_ROLE_VALUE || renamed[0] != '=')
    return renamed;
  /* Bare, a name that starts with "=" would be read as a formula. */
  GString *quoted = g_string_new("=");
  ms_formula_append_text(quoted, renamed);
  g_free(renamed);
  return g_string_free(quoted, FALSE);
}

/* Each of the column's distinct formulas that names the subject, mapped to its new text. */
static GHashTable *rename_formulas(const MsUsedName *subject, const MsColumn *column) {
  GHashTable *renamed = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  GHashTableIter bindings;
  gpointer binding = NULL;
  if (!column->resolved.bindings)
    return renamed;
  g_hash_table_iter_init(&bindings, column->resolved.bindings);
  while (g_hash_table_iter_next(&bindings, NULL, &binding)) {
    char *text = dup_renamed_formula(subject, column, binding);
    if (text)
      g_hash_table_insert(renamed, binding, text);
  }
  return renamed;
}

/* Spares most lists from being split and joined again. */
static bool may_name(const MsUsedName *subject, MsValue value) {
  for (guint i = 0; value.kind == MS_VALUE_LIST && i < value.list->length; i++)
    if (g_hash_table_contains(subject->names, value.list->items[i]))
      return true;
  return value.kind != MS_VALUE_LIST;
}

static void find_in_cell(const MsUsedName *subject, MsPlace place, const char *text,
                         GHashTable *formulas, GArray *usages) {
  if (place.row != MS_NO_ROW &&
      ms_resolved_state(place.column, place.row).content < MS_CONTENT_LITERAL)
    return;
  MsReading reading = ms_resolved_reading(place.column, place.row);
  MsUsage usage = {place, NULL};
  if (reading.binding)
    usage.new_text = g_strdup(g_hash_table_lookup(formulas, reading.binding));
  else if (subject->kind == MS_SUBJECT_ROWS && place.column->resolved.target == subject->table &&
           may_name(subject, reading.value))
    usage.new_text = dup_renamed_literal(subject, place.column, text);
  if (usage.new_text)
    g_array_append_val(usages, usage);
}

static void find_in_stats(const MsUsedName *subject, MsColumn *column, GArray *usages) {
  for (guint i = 0; i < ms_table_n_rows(column->table); i++) {
    MsPlace place = {column->table, column, ms_table_row(column->table, i)};
    const char *text = ms_cell_text(column, place.row);
    if (text && means_column(subject, MS_RULE_WORD_SELF, text))
      g_array_append_vals(usages, &(MsUsage){place, g_strdup(subject->new_name)}, 1);
  }
}

static void find_in_column(const MsUsedName *subject, MsColumn *column, GArray *usages) {
  if (subject->kind == MS_SUBJECT_COLUMN && ms_column_names_stats(column))
    find_in_stats(subject, column, usages);
  bool refers = subject->kind == MS_SUBJECT_ROWS && column->resolved.target == subject->table;
  if (!refers && !column->resolved.bindings)
    return;
  g_autoptr(GHashTable) formulas = rename_formulas(subject, column);
  if (!refers && g_hash_table_size(formulas) == 0)
    return;
  if (column->is_users && column->spec->default_text)
    find_in_cell(subject, (MsPlace){column->table, column, MS_NO_ROW}, column->spec->default_text,
                 formulas, usages);
  const MsRow *rows = ms_table_rows(column->table);
  for (guint i = 0, n_rows = ms_table_n_rows(column->table); i < n_rows; i++) {
    const char *text = ms_texts_get(column->texts, rows[i]);
    if (text)
      find_in_cell(subject, (MsPlace){column->table, column, rows[i]}, text, formulas, usages);
  }
}

/* Rewrites the formula that lies at `start` in `cell`, and is over the rows of `table`. */
static void rename_in_query(const MsUsedName *subject, const MsTable *table, const char *formula,
                            GString *cell, guint start) {
  const MsColumnSpec plain = {"", MS_TYPE_TEXT};
  const MsColumn host = {(MsTable *)table, &plain};
  MsBinding *binding = ms_binding_new(table, formula, NULL);
  g_autofree char *renamed = dup_renamed_formula(subject, &host, binding);
  ms_binding_free(binding);
  if (renamed)
    g_string_insert(g_string_erase(cell, start, (gssize)strlen(formula)), start, renamed);
}

static void rename_in_items(const MsUsedName *subject, const MsTable *table, GString *cell) {
  g_autoptr(GArray) items = ms_preset_dup_items(cell->str);
  for (guint i = items->len; i-- > 0;) {
    const MsPresetItem *item = &g_array_index(items, MsPresetItem, i);
    const MsColumn *column = ms_preset_item_column(item, table);
    if (!column) {
      rename_in_query(subject, table, item->source, cell, item->start);
    } else if (column == subject->column) {
      g_autoptr(GString) name = g_string_new(NULL);
      ms_formula_append_name(name, subject->new_name);
      g_string_insert(g_string_erase(cell, item->start, (gssize)strlen(item->source)), item->start,
                      name->str);
    }
  }
}

static void find_in_presets(const MsUsedName *subject, MsColumn *column, GArray *usages) {
  for (guint i = 0; i < ms_table_n_rows(column->table); i++) {
    MsPlace place = {column->table, column, ms_table_row(column->table, i)};
    const MsTable *table = ms_preset_table(column->table->document, place.row);
    const char *text = ms_cell_text(column, place.row);
    if (!table || !text)
      continue;
    g_autoptr(GString) cell = g_string_new(text);
    if (g_str_equal(column->spec->name, "columns"))
      rename_in_items(subject, table, cell);
    else if (g_str_equal(column->spec->name, "where"))
      rename_in_query(subject, table, text, cell, 0);
    else if (g_str_equal(column->spec->name, "table") && subject->kind == MS_SUBJECT_TABLE &&
             subject->table == table)
      g_string_assign(cell, subject->new_name);
    if (!g_str_equal(cell->str, text))
      g_array_append_vals(usages, &(MsUsage){place, g_strdup(cell->str)}, 1);
  }
}

static void clear_usage(MsUsage *usage) {
  g_free(usage->new_text);
}

GArray *ms_subject_dup_usages(const MsUsedName *subject) {
  MsDocument *document = subject->table->document;
  ms_document_refresh(document);
  GArray *usages = g_array_new(FALSE, FALSE, sizeof(MsUsage));
  g_array_set_clear_func(usages, (GDestroyNotify)clear_usage);
  for (guint t = 0; t < document->tables->len; t++) {
    const MsTable *table = document->tables->pdata[t];
    for (guint c = 0; c < table->columns->len; c++)
      (table->kind == MS_TABLE_EXPORTS && !ms_column_is_users(table->columns->pdata[c])
           ? find_in_presets
           : find_in_column)(subject, table->columns->pdata[c], usages);
  }
  return usages;
}

static void note_chart(const MsTable *table, const MsColumn *host, const MsMention *key,
                       GArray *charts) {
  if (key->kind != MS_MENTION_ROW_KEY && key->kind != MS_MENTION_COLUMN_KEY)
    return;
  MsChartSide side = {ms_document_find_table(table->document, key->context),
                      key->kind == MS_MENTION_COLUMN_KEY};
  if (!side.chart || side.chart->kind != MS_TABLE_USER || (side.chart == table && !side.is_columns))
    return;
  for (guint i = 0; i < charts->len; i++)
    if (g_array_index(charts, MsChartSide, i).chart == side.chart &&
        g_array_index(charts, MsChartSide, i).is_columns == side.is_columns)
      return;
  if (compares_rows(&(MsUsedName){MS_SUBJECT_ROWS, table}, host,
                    &(MsMention){.text = "", .context = key->text, .table = key->table}))
    g_array_append_val(charts, side);
}

static void find_charts_in(const MsTable *table, const MsColumn *host, GArray *charts) {
  GHashTableIter bindings;
  const MsBinding *binding = NULL;
  g_hash_table_iter_init(&bindings, host->resolved.bindings);
  while (g_hash_table_iter_next(&bindings, NULL, (gpointer *)&binding)) {
    guint count = 0;
    const MsMention *mentions =
        binding->formula ? ms_formula_mentions(binding->formula, &count) : NULL;
    for (guint i = 0; i < count; i++)
      note_chart(table, host, &mentions[i], charts);
  }
}

GArray *ms_table_dup_charts(const MsTable *table) {
  GArray *charts = g_array_new(FALSE, FALSE, sizeof(MsChartSide));
  ms_document_refresh(table->document);
  for (guint t = 0; t < table->document->tables->len; t++) {
    const GPtrArray *columns = ((const MsTable *)table->document->tables->pdata[t])->columns;
    for (guint c = 0; c < columns->len; c++)
      if (((const MsColumn *)columns->pdata[c])->resolved.bindings)
        find_charts_in(table, columns->pdata[c], charts);
  }
  return charts;
}

char *ms_text_dup_renamed(const MsColumn *column, const char *text, const char *from,
                          const char *to) {
  g_autoptr(GHashTable) names = g_hash_table_new(ms_name_hash, ms_name_equal);
  g_hash_table_insert(names, (char *)from, (char *)to);
  MsUsedName subject = {MS_SUBJECT_ROWS, column->resolved.target, NULL, names};
  const MsBinding *binding =
      column->resolved.bindings ? g_hash_table_lookup(column->resolved.bindings, text) : NULL;
  return binding ? dup_renamed_formula(&subject, column, binding)
                 : dup_renamed_literal(&subject, column, text);
}

void ms_edit_rewrite_usages(MsEdit *edit, const GArray *usages) {
  for (guint i = 0; i < usages->len; i++) {
    const MsUsage *usage = &g_array_index(usages, MsUsage, i);
    ms_edit_set_or_default(edit, usage->place.column, usage->place.row, usage->new_text);
  }
}
