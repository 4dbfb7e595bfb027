#include "base/numeral.h"
#include "exchange/import/import.h"
#include "exchange/plan/planning.h"
#include "model/cell.h"
#include "model/headers.h"

#include <glib/gi18n.h>

static GString *next_item(GString *list) {
  return g_string_append(list, list->len ? ", " : "");
}

char *ms_sheet_dup_summary(const MsSheetPlan *sheet) {
  if (sheet->is_joined)
    return g_strdup(_("joined to the breeds by name"));
  if (!sheet->table)
    return g_strdup(sheet->options->skip ? _("left out") : _("left out, as it is empty"));

  const MsSheetOutcome *outcome = &sheet->outcome;
  GString *text = g_string_new(NULL);
  g_string_printf(text, ngettext("%u row added", "%u rows added", outcome->n_added),
                  outcome->n_added);
  if (outcome->changed->len > 0)
    g_string_append_printf(
        next_item(text),
        ngettext("%u changed (%u cell)", "%u changed (%u cells)", outcome->n_cells_changed),
        outcome->changed->len, outcome->n_cells_changed);
  if (outcome->n_deleted > 0)
    g_string_append_printf(next_item(text), _("%u deleted"), outcome->n_deleted);
  if (outcome->n_moved > 0)
    g_string_append_printf(next_item(text), _("%u reordered"), outcome->n_moved);
  if (outcome->n_unchanged > 0)
    g_string_append_printf(next_item(text), _("%u unchanged"), outcome->n_unchanged);
  return g_string_free(text, false);
}

bool ms_sheet_has_changes(const MsSheetPlan *sheet) {
  const MsSheetOutcome *outcome = &sheet->outcome;
  return sheet->table &&
         outcome->n_added + outcome->changed->len + outcome->n_deleted + outcome->n_moved > 0;
}

bool ms_sheet_is_idle(const MsSheetPlan *sheet) {
  return sheet->host && sheet->outcome.notes->len == 0 &&
         (sheet->key ? sheet->outcome.n_added == 0 : !ms_sheet_has_changes(sheet));
}

static void append_summary(GString *text, const MsSheetPlan *sheet) {
  g_autofree char *summary = ms_sheet_dup_summary(sheet);
  g_string_append_printf(text, "%s%s: %s", text->len ? "; " : "",
                         sheet->table ? ms_table_name(sheet->table) : sheet->raw->name, summary);
}

char *ms_import_dup_summary(const MsImportPlan *plan, const MsSheetPlan *shown) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < plan->sheets->len; i++) {
    const MsSheetPlan *sheet = plan->sheets->pdata[i];
    if (ms_sheet_file(sheet) && ms_sheet_has_changes(sheet) && !ms_sheet_is_idle(sheet))
      append_summary(text, sheet);
  }
  if (text->len == 0)
    append_summary(text, shown);
  return g_string_free(text, false);
}

static void note_mapping(const MsSheetPlan *sheet, GArray *notes) {
  g_autoptr(GString) mapped = g_string_new(NULL);
  g_autoptr(GString) added = g_string_new(NULL);
  g_autoptr(GString) joined = g_string_new(NULL);
  g_autoptr(GString) bound = g_string_new(NULL);
  g_autoptr(GString) left_out = g_string_new(NULL);
  for (guint i = 0; i < sheet->columns->len; i++) {
    const MsImportColumn *column = sheet->columns->pdata[i];
    const char *header = column->repeats ? column->repeats->header : column->header;
    if (!column->target) {
      if (!column->is_folded)
        g_string_append(next_item(left_out), header);
      continue;
    }
    const MsColumnSpec *spec = ms_column_spec(column->target);
    if (column->formula)
      g_string_append_printf(next_item(bound), "%s %s", spec->name, column->formula);
    else if (!g_str_equal(header, spec->name))
      g_string_append_printf(next_item(mapped), "%s → %s", header, spec->name);
    if (column->is_new && ms_column_named_table(column->target))
      g_string_append_printf(next_item(joined),
                             spec->type == MS_TYPE_LIST ? _("%s to a list of %s")
                                                        : C_("a column and its table", "%s to %s"),
                             spec->name, spec->of);
    else if (column->is_new)
      g_string_append_printf(next_item(added), "%s (%s)", spec->name, ms_type_name(spec->type));
  }
  if (mapped->len)
    ms_notes_add(notes, MS_NOTE_INFO, _("Mapped: %s."), mapped->str);
  if (joined->len)
    ms_notes_add(notes, MS_NOTE_INFO, _("Joined: %s."), joined->str);
  if (bound->len)
    ms_notes_add(notes, MS_NOTE_INFO, _("Bound by formula: %s."), bound->str);
  if (added->len)
    ms_notes_add(notes, MS_NOTE_INFO, _("New columns: %s."), added->str);
  if (left_out->len)
    ms_notes_add(notes, MS_NOTE_INFO, _("Columns left out: %s."), left_out->str);
}

static void note_armor_class(const MsSheetPlan *sheet, GArray *notes) {
  static const char *const words[] = {"ac", "armorclass", "armourclass", NULL};
  if (ms_sheet_find_target(sheet, ms_table_find_column(sheet->table, "evasion")))
    return;
  for (guint i = 0; i < sheet->columns->len; i++) {
    const MsImportColumn *column = sheet->columns->pdata[i];
    g_autofree char *folded = ms_header_dup_folded(column->header);
    if (column->is_new && ms_word_is_among(folded, words))
      ms_notes_add(notes, MS_NOTE_WARNING,
                   _("Fights do not use “%s”. If it makes a monster harder to hit, bind evasion to "
                     "a formula that reads it."),
                   column->header);
  }
}

/* A skill that came with no numbers would take the place of a monster's attack. */
static void note_unused_skills(const MsSheetPlan *sheet, GArray *notes) {
  for (guint i = 0; i < sheet->columns->len; i++) {
    const MsImportColumn *column = sheet->columns->pdata[i];
    const MsTable *named =
        column->is_new && column->target ? ms_column_named_table(column->target) : NULL;
    if (named && ms_table_kind(named) == MS_TABLE_SKILLS)
      ms_notes_add(notes, MS_NOTE_INFO,
                   _("Fights do not use “%s”. Map it to skills to have the monsters cast those."),
                   column->header);
  }
}

/* Now is the easiest time to bind them. */
static void note_missing_stats(const MsSheetPlan *sheet, GArray *notes) {
  if (ms_table_kind(sheet->table) != MS_TABLE_BREEDS || sheet->outcome.n_added == 0 ||
      ms_sheet_find_role(sheet, MS_ROLE_PARENT))
    return;
  for (const char *const *name = ms_vital_stats; *name; name++)
    if (!ms_sheet_find_target(sheet, ms_table_find_column(sheet->table, *name)))
      ms_notes_add(notes, MS_NOTE_WARNING,
                   _("The new rows have no “%s”. Map a column to it, or bind it to a formula."),
                   *name);
  note_armor_class(sheet, notes);
  note_unused_skills(sheet, notes);
}

/* A line with a time or a weight often is one monster, but any other seldom is. */
static void note_missing_count(const MsSheetPlan *sheet, GArray *notes) {
  static const char *const enough[] = {"count", "time", "weight"};
  if (ms_table_kind(sheet->table) != MS_TABLE_SLOTS || !sheet->is_foreign ||
      sheet->outcome.n_added == 0)
    return;
  for (gsize i = 0; i < G_N_ELEMENTS(enough); i++)
    if (ms_sheet_find_target(sheet, ms_table_find_column(sheet->table, enough[i])))
      return;
  g_autoptr(GString) numbers = g_string_new(NULL);
  for (guint i = 0; i < sheet->columns->len; i++) {
    const MsImportColumn *column = sheet->columns->pdata[i];
    if (column->is_new && column->target && ms_column_spec(column->target)->type == MS_TYPE_INT)
      g_string_append(next_item(numbers), column->header);
  }
  if (numbers->len)
    ms_notes_add(notes, MS_NOTE_WARNING,
                 _("Each line spawns one monster. If one of these says how many, map it to "
                   "count: %s."),
                 numbers->str);
}

GArray *ms_sheet_dup_notes(const MsSheetPlan *sheet) {
  GArray *notes = ms_notes_new();
  if (sheet->table) {
    note_mapping(sheet, notes);
    note_missing_stats(sheet, notes);
    note_missing_count(sheet, notes);
  }
  if (sheet->base && sheet->source && ms_sheet_has_changes(sheet))
    ms_notes_add(
        notes, MS_NOTE_INFO,
        _("Only what changed in the file since it was last imported or exported is applied."));
  if (!sheet->base && sheet->source && sheet->outcome.changed->len > 0 && !sheet->options->replace)
    ms_notes_add(
        notes, MS_NOTE_WARNING,
        _("No earlier version of this file is known, so every cell that differs is applied, even over your own later changes."));
  ms_notes_append(notes, sheet->notes);
  ms_notes_append(notes, sheet->outcome.notes);
  return notes;
}

char *ms_import_dup_player_note(const MsImportPlan *plan, MsDocument *result) {
  if (!plan->scaled_player || g_hash_table_contains(plan->player->stats, "hp") ||
      g_hash_table_contains(plan->player->stats, "damage"))
    return NULL;
  const MsTable *players = ms_document_table(result, MS_TABLE_PLAYERS);
  MsRow row = ms_first_player(result);
  g_autofree char *name = ms_row_dup_label(players, row);
  g_autofree char *hp = ms_value_dup_text(ms_cell_value(ms_table_find_column(players, "hp"), row));
  g_autofree char *damage =
      ms_value_dup_text(ms_cell_value(ms_table_find_column(players, "damage"), row));
  return g_strdup_printf(
      _("The player “%s” is scaled to the monsters as a starting point, with hp %s and damage %s."),
      name, hp, damage);
}
