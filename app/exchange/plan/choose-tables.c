/* The table that each sheet goes to: the one chosen, or that it went to before; the one that it is
 * named after, if it fits; a built-in one that its name and its columns speak for; or else a table
 * of its own. */
#include "base/name.h"
#include "exchange/plan/key-column.h"
#include "exchange/plan/owned-rows.h"
#include "exchange/plan/planning.h"
#include "model/headers.h"
#include "model/new-builtins.h"

#include <glib/gi18n.h>
#include <string.h>

static bool wants_table(const MsSheetPlan *sheet) {
  return !sheet->table && !sheet->is_joined && sheet->columns->len > 0;
}

static bool is_main(const MsSheetPlan *sheet) {
  return !ms_sheet_is_ours(sheet) && sheet->raw == ms_import_source_main_sheet(sheet->source);
}

static const char *chosen_table(const MsSheetPlan *sheet) {
  return sheet->options->table ? sheet->options->table : sheet->recalled.table;
}

static bool is_open(const MsSheetPlan *sheet) {
  return wants_table(sheet) && !chosen_table(sheet) && !ms_sheet_is_ours(sheet);
}

static const MsImportColumn *column_at(const MsSheetPlan *sheet, guint index) {
  return sheet->columns->pdata[index];
}

static bool has_needed_columns(const MsSheetPlan *sheet, const MsTable *table) {
  for (guint i = 0; i < ms_table_n_columns(table); i++) {
    const MsColumnSpec *spec = ms_column_spec(ms_table_column(table, i));
    if (spec->needed && !spec->default_text && !spec->used_if &&
        !ms_sheet_find_header(sheet, spec->name))
      return false;
  }
  return true;
}

/* Whether it was written for that table: its headers are all the table's, or are most of them. */
static bool is_written_for(const MsSheetPlan *sheet, const MsTable *table) {
  guint count = 0;
  for (guint i = 0; i < sheet->columns->len; i++)
    count += ms_table_find_column(table, column_at(sheet, i)->header) != NULL;
  bool has_id = ms_sheet_find_header(sheet, "id") && !ms_table_find_column(table, "id");
  return ms_sheet_is_ours(sheet) || count == sheet->columns->len ||
         (!has_id && count * 2 >= ms_table_n_columns(table) && count * 2 > sheet->columns->len &&
          has_needed_columns(sheet, table));
}

static bool has_column_for(const MsSheetPlan *sheet, const char *name) {
  for (guint i = 0; i < sheet->columns->len; i++)
    if (ms_header_means(column_at(sheet, i)->header, name))
      return true;
  return false;
}

static bool has_unique_key(MsSheetPlan *sheet, MsTable *table) {
  sheet->table = table;
  const GPtrArray *keys = ms_sheet_key_candidates(sheet);
  bool found = sheet->options->number_keys;
  for (guint i = 0; i < keys->len && !found; i++)
    found = ms_column_is_unique(sheet, keys->pdata[i]);
  g_clear_pointer(&sheet->candidates, g_ptr_array_unref);
  sheet->table = NULL;
  return found;
}

/* Many a file called stages.csv or game.csv holds something else than that table does. */
static bool fits(MsSheetPlan *sheet, MsTable *table) {
  if (ms_table_has_one_row(table) && !ms_sheet_is_ours(sheet)) {
    bool has_setting = false;
    for (guint i = 0; i < ms_table_n_columns(table); i++)
      has_setting |= has_column_for(sheet, ms_column_name(ms_table_column(table, i)));
    return has_setting && ms_sheet_n_rows(sheet) <= 1 && !ms_sheet_find_header(sheet, "name");
  }
  MsTableKind kind = ms_table_kind(table);
  if (kind == MS_TABLE_USER || kind == MS_TABLE_BREEDS || is_written_for(sheet, table) ||
      g_hash_table_size(sheet->options->targets) > 0)
    return true;
  return has_needed_columns(sheet, table) &&
         (!ms_table_has_names(table) || has_unique_key(sheet, table));
}

static MsTable *find_named_table(MsDocument *draft, MsSheetPlan *sheet) {
  if (chosen_table(sheet))
    return ms_sheet_find_table(sheet, draft, chosen_table(sheet));
  MsTable *table = ms_sheet_find_table(sheet, draft, sheet->raw->name);
  if (!table && is_main(sheet))
    table = ms_sheet_find_table(sheet, draft, sheet->source->stem);
  return table && fits(sheet, table) ? table : NULL;
}

MsTable *ms_sheet_add_own_table(const MsSheetPlan *sheet, MsEdit *edit) {
  enum { LONGEST = 40 };
  MsDocument *draft = ms_edit_document(edit);
  const char *wanted = sheet->raw->name;
  const MsTable *taken = ms_document_find_table(draft, wanted);
  if (ms_document_check_table_name(draft, wanted, NULL) ||
      (taken && ms_table_is_unused(taken) && !ms_sheet_find_table(sheet, draft, wanted)))
    return ms_edit_add_table(edit, wanted);
  g_autofree char *start = g_utf8_substring(wanted, 0, MIN(g_utf8_strlen(wanted, -1), LONGEST));
  for (char *c = start; *c; c++)
    if ((guchar)*c < 0x80 && !g_ascii_isalnum(*c))
      *c = '_';
  g_autofree char *base = g_strconcat(
      start, taken && ms_table_kind(taken) != MS_TABLE_USER ? MS_IMPORTED_SUFFIX : "", NULL);
  g_autofree char *name = g_strdup(base);
  for (guint number = 2; !ms_document_check_table_name(draft, name, NULL); number++) {
    g_free(name);
    name = g_strdup_printf("%s_%u", base, number);
  }
  return ms_edit_add_table(edit, name);
}

/* What speaks for a sheet's being a built-in table, in points. */
typedef struct {
  MsTableKind table;
  guint32 nouns, lesser_nouns; /* what such a sheet is called */
  struct {
    const char *column;
    gint points;
  } columns[6];
} Signs;

enum { BY_NAME = 6, BY_LESSER_NAME = 2, BY_FIRST_COLUMN = 2, BY_WHOLE_NAME = 1, ENOUGH = 3 };

static const Signs signs[] = {
    {MS_TABLE_BREEDS,
     MS_NOUN(MONSTER),
     MS_NOUN(BOSS) | MS_NOUN(UNIT),
     {{"hp", 3}, {"damage", 2}, {"name", 1}, {"defense", 1}, {"exp", 1}}},
    {MS_TABLE_ITEMS, MS_NOUN(ITEM), 0, {{"value", 1}}},
    {MS_TABLE_SKILLS, MS_NOUN(SKILL), 0, {{"cooldown", 1}, {"cost", 1}}},
};

static gint rate(const MsSheetPlan *sheet, const Signs *sign) {
  const MsPhrase *name = &sheet->phrase;
  guint32 own = sign->nouns | sign->lesser_nouns;
  guint32 lists = MS_NOUN(DROP) | MS_NOUN(STAGE) | MS_NOUN(TROOP) | MS_NOUN(WAVE) | MS_NOUN(OTHER);
  /* "ItemDrop" lists no items, and neither does "ShopItem". */
  if (name->head && name->head <= MS_NOUN_OTHER && !ms_phrase_is(name, own))
    return 0;
  gint points = 0;
  if (ms_phrase_is(name, own) && !(name->nouns & lists))
    points = (ms_phrase_is(name, sign->nouns) ? BY_NAME : BY_LESSER_NAME) +
             (name->nouns & ~own ? 0 : BY_WHOLE_NAME);
  else if (!(name->nouns & lists) && ms_phrase_is(&column_at(sheet, 0)->phrase, sign->nouns))
    points = BY_FIRST_COLUMN;
  for (guint i = 0; sign->columns[i].column; i++)
    points += has_column_for(sheet, sign->columns[i].column) ? sign->columns[i].points : 0;
  return points;
}

bool ms_plan_fills(const MsImportPlan *plan, const MsTable *table) {
  for (guint i = 0; i < plan->sheets->len; i++) {
    const MsSheetPlan *sheet = plan->sheets->pdata[i];
    if (sheet->source && (sheet->table == table || sheet->owned.table == table))
      return true;
  }
  return false;
}

static void recognise(MsImportPlan *plan, const Signs *sign) {
  MsTable *table = ms_document_table(plan->draft, sign->table);
  MsSheetPlan *best = NULL;
  gint most = ENOUGH - 1;
  if (ms_table_is_hidden(table) || ms_plan_fills(plan, table))
    return;
  for (guint i = 0; i < plan->sheets->len; i++) {
    MsSheetPlan *sheet = plan->sheets->pdata[i];
    gint points = is_open(sheet) ? rate(sheet, sign) : 0;
    /* Monsters with faulty names are still the monsters, if they have hit points. */
    if (points > most && ((sign->table == MS_TABLE_BREEDS && has_column_for(sheet, "hp")) ||
                          has_unique_key(sheet, table))) {
      best = sheet;
      most = points;
    }
  }
  if (!best)
    return;
  best->table = table;
  if (plan->sheets->len > 1 || sign->table != MS_TABLE_BREEDS)
    ms_notes_add(best->notes, MS_NOTE_INFO, _("By its name and its columns, it holds the %s."),
                 ms_table_name(table));
}

/* With no sign of monsters anywhere, they are the first sheet that may be. */
static bool may_be_monsters(const MsSheetPlan *sheet, const MsTable *breeds, guint n_sheets) {
  enum { MANY_SHEETS = 4 };
  if (!is_open(sheet) || !(is_main(sheet) || sheet->raw->width > 1) ||
      strchr("!#", *sheet->raw->name))
    return false;
  if (has_column_for(sheet, "hp") || g_hash_table_size(sheet->options->targets) > 0 ||
      g_hash_table_size(sheet->options->bindings) > 0)
    return true;
  if (n_sheets >= MANY_SHEETS ||
      (sheet->phrase.head > MS_NOUN_UNIT && sheet->phrase.head <= MS_NOUN_OTHER))
    return false;
  bool shares_a_column = ms_table_n_rows(breeds) == 0;
  for (guint i = 0; i < ms_table_n_columns(breeds); i++)
    shares_a_column |= has_column_for(sheet, ms_column_name(ms_table_column(breeds, i)));
  return shares_a_column;
}

static void give_named_table(MsImportPlan *plan, MsSheetPlan *sheet, MsEdit *edit) {
  sheet->table = find_named_table(plan->draft, sheet);
  if (!sheet->table && chosen_table(sheet))
    sheet->table = ms_edit_add_table(edit, chosen_table(sheet));
}

void ms_plan_choose_tables(MsImportPlan *plan, MsEdit *edit) {
  MsSheetPlan **sheets = (MsSheetPlan **)plan->sheets->pdata;
  guint count = plan->sheets->len;
  for (guint i = 0; i < count; i++)
    if (wants_table(sheets[i]))
      give_named_table(plan, sheets[i], edit);
  for (gsize i = 0; i < G_N_ELEMENTS(signs); i++)
    recognise(plan, &signs[i]);
  MsTable *breeds = ms_document_table(plan->draft, MS_TABLE_BREEDS);
  for (guint i = 0; i < count; i++)
    if (sheets[i]->table)
      sheets[i]->is_foreign = !is_written_for(sheets[i], sheets[i]->table);
  ms_plan_find_owned_rows(plan, edit);
  for (guint i = 0; i < count; i++) {
    MsSheetPlan *sheet = sheets[i];
    if (!wants_table(sheet))
      continue;
    const MsTable *namesake = ms_document_find_table(plan->draft, sheet->raw->name);
    if (may_be_monsters(sheet, breeds, count) && !namesake && !ms_plan_fills(plan, breeds)) {
      sheet->table = breeds;
      continue;
    }
    sheet->table = ms_sheet_add_own_table(sheet, edit);
    if (namesake && ms_table_kind(namesake) != MS_TABLE_USER && !ms_sheet_is_ours(sheet))
      ms_notes_add(sheet->notes, MS_NOTE_INFO,
                   _("Its columns do not fit the built-in table %s, so it is a table of your own."),
                   ms_table_name(namesake));
  }
}
