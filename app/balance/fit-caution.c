/* Values that are far from the designer's more often mean a wrong question than a right answer. */
#include "balance/fitting-private.h"

#include "balance/target-band.h"

#include <glib/gi18n.h>

static bool changes_drastically(const MsFitRow *row, guint column) {
  double before = row->before.values[column], after = row->after.values[column];
  return before > 0 && (after > before * MS_DRASTIC_FACTOR || after < before / MS_DRASTIC_FACTOR);
}

/* The commonest monster of the fight that no slot names; NULL if there is none. */
static const MsShare *find_spawn(const MsFitting *fitting, const MsFitRow *row) {
  const MsTable *breeds = ms_document_table(fitting->setup.document, MS_TABLE_BREEDS);
  g_autoptr(GArray) named = ms_fitting_dup_breeds(fitting, row->row);
  g_autofree bool *is_named = ms_rows_dup_mask(breeds, (const MsRow *)named->data, named->len);
  const GArray *spawned = row->after.summary->spawned;
  for (guint i = 0; i < spawned->len; i++) {
    const MsShare *share = &g_array_index(spawned, MsShare, i);
    MsRow breed = ms_table_find_row(breeds, share->name);
    if (breed != MS_NO_ROW && !is_named[breed])
      return share;
  }
  return NULL;
}

static char *dup_likely_cause(const MsFitting *fitting, const MsFitRow *row) {
  const MsShare *spawn =
      ms_table_kind(fitting->table) != MS_TABLE_STAGES ? find_spawn(fitting, row) : NULL;
  if (spawn == NULL)
    return g_strdup_printf(
        _("Are its targets still right, and is it meant for %s? See target_level and target_player."),
        row->after.summary->opponent);
  return g_strdup_printf(
      ms_table_kind(fitting->table) == MS_TABLE_SLOTS
          ? _("A slot’s scale does not reach “%s”, which is spawned in the fight. Change that breed, or how often it spawns.")
          : _("The cause may be “%s”, which is spawned in the fight. Change that breed, or how often it spawns."),
      spawn->title);
}

/* Whoever types one target on a row easily overlooks the others that it inherits. Each sentence is
 * followed by a space. */
static char *dup_overlooked_targets(const MsTable *table, const MsFitRow *row) {
  g_autoptr(GString) text = g_string_new(NULL);
  bool has_typed = false;
  for (MsMeasure measure = 0; measure < MS_N_MEASURES; measure++) {
    if (!ms_fit_row_has_target(row, measure))
      continue;
    const MsColumn *column = ms_target_column(table, measure);
    MsRow holder = ms_cell_source(column, row->row).holder;
    has_typed |= holder == row->row;
    if (holder == row->row || holder == MS_NO_ROW)
      continue;
    g_autofree char *band = ms_value_dup_text(ms_cell_value(column, row->row));
    g_autofree char *parent = ms_row_dup_label(table, holder);
    g_string_append_printf(
        text,
        _("It also has to meet %s %s, which it inherits from “%s”. You can change that on this row, or set it to =none."),
        ms_column_name(column), band, parent);
    g_string_append_c(text, ' ');
  }
  return g_strdup(has_typed ? text->str : "");
}

char *ms_fitting_dup_caution(const MsFitting *fitting, const MsFitRow *row) {
  for (guint c = 0; c < fitting->setup.n_columns; c++)
    if (changes_drastically(row, c)) {
      g_autofree char *values = ms_fit_row_dup_values(row, c);
      g_autofree char *overlooked = dup_overlooked_targets(fitting->targets, row);
      g_autofree char *cause = dup_likely_cause(fitting, row);
      g_autofree char *causes = g_strconcat(overlooked, cause, NULL);
      return g_strdup_printf(_("%s %s is a drastic change. %s"),
                             ms_column_name(fitting->setup.columns[c]), values, causes);
    }
  return NULL;
}
