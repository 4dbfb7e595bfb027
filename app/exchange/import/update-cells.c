/* A cell is written if the file has changed it since the base or, where the base does not know it,
 * if it differs from the value that the project had when the import began. Afterwards, what was
 * inherited or computed comes back wherever it gives the new value anyway. */
#include "base/number.h"
#include "exchange/import/update-private.h"

#include <glib/gi18n.h>

/* Past these, a sheet's report lists only clashes, formulas and cleared cells. */
enum { MAX_LISTED_CELLS = 1000 };

typedef struct {
  guint column, row;  /* of the sheet */
  const char *before; /* as typed */
  guint depth;        /* how many ancestors its row has */
  bool is_redundant;
} Write;

static bool gives(const MsColumn *column, MsRow row, const char *text, MsValue value) {
  MsValue tried = text ? ms_cell_try(column, row, text) : ms_cell_inherited_value(column, row);
  return tried.kind != MS_VALUE_ERROR && ms_value_same(tried, value);
}

/* CsvUtility's fields cannot tell an empty value from 0 or false, nor 1d4 from 1..4. */
static bool is_spelt_as(MsValue value, const char *text) {
  MsRoll roll;
  double number;
  if (value.kind == MS_VALUE_ROLL)
    return ms_roll_parse(text, &roll) && roll.dice == value.roll->dice &&
           roll.low == value.roll->low && roll.high == value.roll->high &&
           roll.bonus == value.roll->bonus;
  if (value.kind == MS_VALUE_EMPTY)
    return g_str_equal(text, "0") || g_str_equal(text, "false");
  return !*text && value.kind != MS_VALUE_BOOL && ms_value_get_number(value, &number) &&
         number == 0;
}

static bool differs(const MsUpdate *update, const MsColumn *column, MsRow row, const char *text) {
  const char *typed = ms_cell_text(column, row);
  const MsColumnSpec *spec = ms_column_spec(column);
  if (g_str_equal(text, typed ? typed : ""))
    return false;
  if (ms_type_is_formula(spec->type, text))
    return g_strcmp0(ms_cell_source(column, row).text, text) != 0;

  MsValue value = ms_cell_value(column, row);
  if (update->sheet->is_csv_utility && is_spelt_as(value, text))
    return false;
  if (value.kind == MS_VALUE_NUMBER && *text &&
      gives(column, row, text, MS_NUMBER(ms_number_tidy(value.number))))
    return false;
  if (*text)
    return !gives(column, row, text, value);
  /* An export writes an empty value as a blank. In a sheet without parents, a blank is also the
   * default. */
  if (value.kind == MS_VALUE_EMPTY)
    return false;
  if (ms_sheet_find_role(update->sheet, MS_ROLE_PARENT) && !update->sheet->raw->baseline)
    return true;
  return !gives(column, row, spec->default_text ? spec->default_text : "=none", value);
}

/* The column as it was when the import began, if it had the row; else NULL. */
static const MsColumn *find_before(const MsUpdate *update, const MsColumn *column, MsRow row) {
  return update->before && row < ms_table_row_limit(update->before) &&
                 ms_row_exists(update->before, row)
             ? ms_table_find_column(update->before, ms_column_name(column))
             : NULL;
}

static bool must_write(const MsUpdate *update, guint column, guint row) {
  MsCellChange change = ms_update_cell_change(update, column, row);
  if (change == MS_CELL_UNTOUCHED)
    return false;
  const MsColumn *target = update->targets[column];
  const char *text = ms_update_cell(update, column, row);
  const char *typed = ms_cell_text(target, update->rows[row]);
  if (ms_texts_agree(target, typed ? typed : "", text))
    return false;
  const MsColumn *before = find_before(update, target, update->rows[row]);
  return change == MS_CELL_CHANGED || update->sheet->raw->kind == MS_RAW_TYPED || !before ||
         differs(update, before, update->rows[row], text);
}

static bool is_updated(const MsUpdate *update, guint column) {
  return update->targets[column] && ms_column_spec(update->targets[column])->role != MS_ROLE_NAME;
}

/* Where a name seems to have passed to another row, there is no telling which of the two the file
 * means. Its value then waits in the cell as a conflict. */
static bool hold_back(const MsUpdate *update, guint column, guint row) {
  const MsSheetBase *base = update->base;
  MsRow old = base && base->rows->old_rows[row] != MS_UNPAIRED
                  ? ms_base_old_row(base, base->rows->old_rows[row])
                  : MS_NO_ROW;
  if (old == MS_NO_ROW || base->pair->rows->rivals[old] == MS_NO_ROW)
    return false;
  MsColumn *target = update->targets[column];
  const char *text = ms_update_cell(update, column, row);
  g_autofree char *both = ms_conflict_dup_text(ms_cell_text(target, update->rows[row]), text);
  g_autofree char *rival = ms_row_dup_label(base->pair->new_table, base->pair->rows->rivals[old]);
  ms_edit_set(update->edit, target, update->rows[row], both);
  ms_notes_add(
      update->sheet->outcome.notes, MS_NOTE_WARNING,
      _("%s, %s: the file’s “%s” may be meant for “%s”, which has that row’s old cells. It waits in the cell as a conflict."),
      ms_sheet_key(update->sheet, row), ms_column_name(target), text, rival);
  return true;
}

/* A row that was copied in a workbook holds every value, inherited or not. Its cells are listed
 * though they are written already, so that those which equal what the row inherits are cleared. */
static GArray *dup_writes(const MsUpdate *update) {
  GArray *writes = g_array_new(false, false, sizeof(Write));
  bool lists_new_rows = update->base && update->sheet->raw->baseline;
  for (guint row = 0; row < ms_sheet_n_rows(update->sheet); row++) {
    MsRow ours = update->rows[row];
    bool is_new = update->is_new[row];
    for (guint i = 0;
         ours != MS_NO_ROW && (!is_new || lists_new_rows) && i < update->sheet->columns->len; i++) {
      const MsColumn *column = update->targets[i];
      if (is_updated(update, i) &&
          (is_new ? ms_cell_text(column, ours) != NULL
                  : must_write(update, i, row) && !hold_back(update, i, row)))
        g_array_append_vals(writes, &(Write){i, row, is_new ? NULL : ms_cell_text(column, ours)},
                            1);
    }
  }
  return writes;
}

static bool is_redundant(const MsUpdate *update, const Write *write) {
  const MsColumn *column = update->targets[write->column];
  MsRow row = update->rows[write->row];
  const char *text = ms_cell_text(column, row);
  MsRole role = ms_column_spec(column)->role;
  if (role == MS_ROLE_ABSTRACT)
    return !write->before && ms_texts_agree(column, text, "false");
  if (role != MS_ROLE_VALUE || !text ||
      (write->before && (*write->before != '=' || update->sheet->raw->kind == MS_RAW_TYPED)))
    return false;
  if (*text == '=')
    return !write->before && g_strcmp0(ms_cell_source_above(column, row).text, text) == 0;
  return gives(column, row, write->before, ms_cell_value(column, row));
}

static int compare_depths(gconstpointer a, gconstpointer b) {
  return (int)((const Write *)a)->depth - (int)((const Write *)b)->depth;
}

/* Parents go before their children, which may inherit a formula that comes back. Each generation is
 * read and then written, because the first read after a write recomputes. */
static void undo_redundant(const MsUpdate *update, GArray *writes) {
  Write *begin = (Write *)writes->data, *end = begin + writes->len;
  for (Write *write = begin; write < end; write++)
    write->depth = ms_row_depth(update->table, update->rows[write->row]);
  g_array_sort(writes, compare_depths);
  for (Write *next = begin; begin < end;) {
    for (; next < end && next->depth == begin->depth; next++)
      next->is_redundant = is_redundant(update, next);
    for (; begin < next; begin++)
      if (begin->is_redundant)
        ms_edit_set(update->edit, update->targets[begin->column], update->rows[begin->row],
                    begin->before);
  }
}

/* What the cell came in as earlier, if the project has changed it since; else NULL. */
static const char *find_changed_base(const MsUpdate *update, const Write *write,
                                     const MsColumn *before) {
  const MsSheetBase *base = update->base;
  guint base_row = base ? base->rows->old_rows[write->row] : MS_UNPAIRED;
  const char *text = base ? ms_base_cell(base, write->column, base_row) : NULL;
  if (!text)
    return NULL;
  const MsColumn *column = update->targets[write->column];
  const char *typed =
      ms_cell_text(base->columns[write->column].column, ms_base_old_row(base, base_row));
  const char *ours = write->before ? write->before : "";
  if (ms_texts_agree(column, ms_update_base_text(update, column, typed ? typed : ""), ours))
    return NULL;
  /* Another file of this import may have changed it. */
  MsRow row = update->rows[write->row];
  return differs(update, before, row, text) ||
                 g_strcmp0(write->before, ms_cell_text(before, row)) != 0
             ? text
             : NULL;
}

static void note_replaced(const MsUpdate *update, const Write *write) {
  const MsColumn *column = update->targets[write->column];
  MsRow row = update->rows[write->row];
  const MsColumn *before = find_before(update, column, row);
  if (!before)
    return;
  MsSource source = ms_cell_source(before, row);
  const char *text = ms_update_cell(update, write->column, write->row);
  const char *base = find_changed_base(update, write, before);
  bool was_added = update->base && write->before &&
                   ms_update_cell_change(update, write->column, write->row) == MS_CELL_UNKNOWN;
  bool was_formula = source.formula && source.holder != MS_NO_ROW;
  if (!base && !was_added && !was_formula && *text &&
      update->sheet->outcome.n_cells_changed >= MAX_LISTED_CELLS)
    return;
  g_autofree char *label = ms_row_dup_label(update->table, row);
  g_autofree char *value = ms_value_dup_text(ms_cell_value(before, row));
  g_autofree char *ours = was_formula ? g_strdup_printf("%s (%s)", source.text, value)
                                      : g_strdup(write->before ? write->before : value);
  GArray *notes = update->sheet->outcome.notes;
  const char *name = ms_column_name(column);
  if (!*text)
    ms_notes_add(notes, MS_NOTE_WARNING, _("%s, %s: “%s” is cleared, as the file has it blank."),
                 label, name, ours);
  else if (was_formula)
    ms_notes_add(notes, write->before ? MS_NOTE_WARNING : MS_NOTE_INFO,
                 _("%s, %s: the file’s “%s” replaces the formula %s."), label, name, text, ours);
  else if (base)
    ms_notes_add(notes, MS_NOTE_WARNING,
                 _("%s, %s: the project changed “%s” to “%s” too. The file’s “%s” replaces it."),
                 label, name, base, ours, text);
  else if (was_added)
    ms_notes_add(notes, MS_NOTE_WARNING,
                 _("%s, %s: the project added “%s” too. The file’s “%s” replaces it."), label, name,
                 ours, text);
  else if (*ours)
    ms_notes_add(notes, MS_NOTE_INFO, _("%s, %s: the file’s “%s” replaces “%s”."), label, name,
                 text, ours);
}

/* Counted from another version, the file has changed this cell. */
static void note_if_disputed(const MsUpdate *update, guint column, guint row) {
  const MsSheetBase *other = update->base ? update->base->other : NULL;
  if (!other || !ms_base_cell(other, column, other->rows->old_rows[row]) ||
      ms_base_says_the_same(other, column, row))
    return;
  const MsColumn *target = update->targets[column];
  g_autofree char *label = ms_row_dup_label(update->table, update->rows[row]);
  g_autofree char *ours = ms_value_dup_text(ms_cell_value(target, update->rows[row]));
  ms_notes_add(update->sheet->outcome.notes, MS_NOTE_INFO,
               _("%s, %s: “%s” stays, as the file’s “%s” is that of an earlier version."), label,
               ms_column_name(target), ours, ms_update_cell(update, column, row));
}

static void note_kept_cells(const MsUpdate *update) {
  guint count = 0;
  for (guint row = 0; row < ms_sheet_n_rows(update->sheet); row++)
    for (guint i = 0;
         update->rows[row] != MS_NO_ROW && !update->is_new[row] && i < update->sheet->columns->len;
         i++)
      if (is_updated(update, i) &&
          ms_sheet_gives(update->sheet, update->sheet->columns->pdata[i], row) &&
          differs(update, update->targets[i], update->rows[row], ms_update_cell(update, i, row)) &&
          count++ < MAX_LISTED_CELLS)
        note_if_disputed(update, i, row);
  if (count > 0)
    ms_notes_add(
        update->sheet->outcome.notes, MS_NOTE_INFO,
        ngettext("%u cell differs from the file and stays, as the file did not change it.",
                 "%u cells differ from the file and stay, as the file did not change them.", count),
        count);
}

static void report(const MsUpdate *update, const GArray *writes) {
  MsSheetOutcome *outcome = &update->sheet->outcome;
  g_autofree bool *changed = g_new0(bool, ms_sheet_n_rows(update->sheet));
  for (guint i = 0; i < writes->len; i++) {
    const Write *write = &g_array_index(writes, Write, i);
    if (write->is_redundant || update->is_new[write->row])
      continue;
    note_replaced(update, write);
    outcome->n_cells_changed++;
    changed[write->row] = true;
  }
  if (outcome->n_cells_changed > MAX_LISTED_CELLS)
    ms_notes_add(
        outcome->notes, MS_NOTE_INFO,
        _("Past the first 1,000 cells, only clashes, formulas and cleared cells are listed."));
  for (guint row = 0; row < ms_sheet_n_rows(update->sheet); row++) {
    outcome->n_cells_changed += update->is_renamed[row];
    if (changed[row] || update->is_renamed[row])
      g_array_append_val(outcome->changed, row);
    else
      outcome->n_unchanged += update->rows[row] != MS_NO_ROW && !update->is_new[row];
  }
  note_kept_cells(update);
}

void ms_update_cells(const MsUpdate *update) {
  g_autoptr(GArray) writes = dup_writes(update);
  for (guint i = 0; i < writes->len; i++) {
    const Write *write = &g_array_index(writes, Write, i);
    ms_edit_set(update->edit, update->targets[write->column], update->rows[write->row],
                ms_update_cell(update, write->column, write->row));
  }
  if (ms_edit_error(update->edit))
    return;
  if (writes->len > 0)
    undo_redundant(update, writes);
  report(update, writes);
}
