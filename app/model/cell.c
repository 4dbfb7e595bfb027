#include "model/document-private.h"

#include <glib/gi18n.h>

MsRow ms_table_find_row(const MsTable *table, const char *name) {
  ms_document_refresh(table->document);
  return ms_resolved_find_row(table, name);
}

static const char *text_in_role(const MsTable *table, MsRole role, MsRow row) {
  MsValue value = table->roles[role] ? ms_cell_value(table->roles[role], row) : MS_EMPTY;
  return value.kind == MS_VALUE_TEXT ? value.text : NULL;
}

const char *ms_row_name(const MsTable *table, MsRow row) {
  return text_in_role(table, MS_ROLE_NAME, row);
}

char *ms_row_dup_label(const MsTable *table, MsRow row) {
  const char *name = ms_row_name(table, row);
  const char *owner = text_in_role(table, MS_ROLE_OWNER, row);
  if (name)
    return g_strdup(name);
  return owner ? g_strdup_printf(_("%s, row %u"), owner, ms_row_number_in_owner(table, row))
               : g_strdup_printf(_("row %u"), ms_row_position(table, row) + 1);
}

bool ms_row_is_abstract(const MsTable *table, MsRow row) {
  ms_document_refresh(table->document);
  return ms_resolved_is_abstract(table, row);
}

static MsKin kin_of(const MsTable *table, MsRow row) {
  ms_document_refresh(table->document);
  return table->resolved.kin ? table->resolved.kin[row] : (MsKin){.parent = MS_NO_ROW};
}

GArray *ms_table_dup_concrete_rows(const MsTable *table) {
  guint n_rows = ms_table_n_rows(table);
  GArray *rows = g_array_sized_new(FALSE, FALSE, sizeof(MsRow), n_rows);
  for (guint i = 0; i < n_rows; i++) {
    MsRow row = ms_table_row(table, i);
    if (!ms_row_is_abstract(table, row))
      g_array_append_val(rows, row);
  }
  return rows;
}

MsRow ms_row_parent(const MsTable *table, MsRow row) {
  MsRow parent = kin_of(table, row).parent;
  return parent == MS_LOST_PARENT ? MS_NO_ROW : parent;
}

guint ms_row_depth(const MsTable *table, MsRow row) {
  return kin_of(table, row).depth;
}

const MsRow *ms_table_family_order(const MsTable *table) {
  ms_document_refresh(table->document);
  return table->resolved.kin ? table->resolved.family_order : ms_table_rows(table);
}

const MsRow *ms_row_descendants(const MsTable *table, MsRow row, guint *n_descendants) {
  MsKin kin = kin_of(table, row);
  *n_descendants = kin.n_descendants;
  return ms_table_family_order(table) + kin.place + 1;
}

/* A counting sort of the rows by their owner's id. */
static void index_owned_rows(MsTable *table, const MsColumn *column) {
  MsResolvedTable *resolved = &table->resolved;
  const MsRow *rows = ms_table_rows(table);
  guint n_rows = ms_table_n_rows(table);
  resolved->n_owners = column->resolved.target->row_limit;
  g_free(resolved->owned_starts);
  guint *starts = resolved->owned_starts = g_new0(guint, resolved->n_owners + 1);
  resolved->owned_rows = g_renew(MsRow, resolved->owned_rows, n_rows + 1);

  for (guint i = 0; i < n_rows; i++) {
    MsValue owner = ms_resolved_value(column, rows[i]);
    if (owner.kind == MS_VALUE_TEXT)
      starts[owner.index]++;
  }
  for (guint owner = 1; owner <= resolved->n_owners; owner++)
    starts[owner] += starts[owner - 1];
  for (guint i = n_rows; i-- > 0;) {
    MsValue owner = ms_resolved_value(column, rows[i]);
    if (owner.kind == MS_VALUE_TEXT)
      resolved->owned_rows[--starts[owner.index]] = rows[i];
  }
  resolved->owned_at = column->resolved.changed_at;
}

const MsRow *ms_table_owned_rows(const MsTable *table, MsRow owner, guint *n_rows) {
  const MsColumn *column = table->roles[MS_ROLE_OWNER];
  const MsResolvedTable *resolved = &table->resolved;
  *n_rows = 0;
  g_return_val_if_fail(column, NULL);
  ms_document_refresh(table->document);
  if (resolved->owned_at != column->resolved.changed_at)
    index_owned_rows((MsTable *)table, column);
  if (owner >= resolved->n_owners)
    return resolved->owned_rows;
  *n_rows = resolved->owned_starts[owner + 1] - resolved->owned_starts[owner];
  return resolved->owned_rows + resolved->owned_starts[owner];
}

guint ms_row_number_in_owner(const MsTable *table, MsRow row) {
  MsValue owner = ms_cell_value(table->roles[MS_ROLE_OWNER], row);
  if (owner.kind != MS_VALUE_TEXT)
    return 0;
  guint low = 0, high = 0, position = ms_row_position(table, row);
  const MsRow *rows = ms_table_owned_rows(table, owner.index, &high);
  while (low < high) {
    guint middle = (low + high) / 2;
    if (ms_row_position(table, rows[middle]) <= position)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

MsTable *ms_column_target(const MsColumn *column) {
  ms_document_refresh(column->table->document);
  return column->resolved.target;
}

const char *const *ms_column_choices(const MsColumn *column) {
  ms_document_refresh(column->table->document);
  return column->resolved.choices;
}

MsBand ms_column_bounds(const MsColumn *column) {
  ms_document_refresh(column->table->document);
  return column->resolved.bounds;
}

MsValue ms_cell_value(const MsColumn *column, MsRow row) {
  ms_document_refresh(column->table->document);
  return ms_resolved_value(column, row);
}

guint64 ms_table_values_revision(const MsTable *table) {
  ms_document_refresh(table->document);
  return table->resolved.changed_at + table->revision;
}

static MsSource source_from(const MsColumn *column, MsRow row) {
  MsRow holder = ms_resolved_holder(column, row);
  MsReading reading = ms_resolved_reading(column, holder);
  if (holder == MS_LOST_PARENT)
    return (MsSource){MS_NO_ROW, NULL, NULL, reading.value};
  bool computed = reading.computed && column->spec->type != MS_TYPE_RULE;
  return (MsSource){
      holder, holder == MS_NO_ROW ? column->spec->default_text : ms_cell_text(column, holder),
      computed ? reading.binding->formula : NULL, computed ? MS_EMPTY : reading.value};
}

MsSource ms_cell_source(const MsColumn *column, MsRow row) {
  ms_document_refresh(column->table->document);
  return source_from(column, row);
}

MsSource ms_cell_source_above(const MsColumn *column, MsRow holder) {
  ms_document_refresh(column->table->document);
  if (holder == MS_NO_ROW)
    return (MsSource){MS_NO_ROW, NULL, NULL, MS_EMPTY};
  return source_from(column, ms_resolved_above(column, holder));
}

static MsValue compute_aside(const MsColumn *column, MsRow row, MsRow holder, MsReading reading) {
  MsFailure failure = {0};
  MsValue value = ms_compute_reading(column, row, holder, &reading, &failure);
  ms_pool_reset(column->table->document->resolved.scratch);
  return value;
}

MsValue ms_cell_inherited_value(const MsColumn *column, MsRow row) {
  ms_document_refresh(column->table->document);
  MsRow holder = ms_resolved_holder(column, ms_resolved_above(column, row));
  return compute_aside(column, row, holder, ms_resolved_reading(column, holder));
}

MsValue ms_cell_try(const MsColumn *column, MsRow row, const char *text) {
  ms_document_refresh(column->table->document);
  /* Releasing the binding leaves the column's record of its formulas as it was. */
  MsColumn *borrowed = (MsColumn *)column;
  MsReading reading = ms_read_text(borrowed, text);
  MsValue value = reading.blank ? ms_cell_inherited_value(column, row)
                                : compute_aside(column, row, row, reading);
  if (reading.binding)
    ms_binding_release(borrowed, reading.binding);
  return value;
}

bool ms_cell_is_typed_in_family(const MsColumn *column, MsRow row) {
  ms_document_refresh(column->table->document);
  return ms_resolved_holder(column, row) != MS_NO_ROW;
}
