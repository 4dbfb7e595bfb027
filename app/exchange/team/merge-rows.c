/* Which rows the merged table has, and what their cells hold. */
#include "base/name.h"
#include "exchange/team/merge-table-private.h"

static const MsRowVersions NO_VERSIONS = {{MS_NO_ROW, MS_NO_ROW, MS_NO_ROW}};

static const char *text_in(const MsColumnVersions *column, const MsRowVersions *row,
                           MsVersion version) {
  return column->in[version] && row->in[version] != MS_NO_ROW
             ? ms_cell_text(column->in[version], row->in[version])
             : NULL;
}

static bool has_contested_owner(const MsTableMerge *merge, MsVersion side, MsRow row) {
  const MsColumn *owner = ms_table_role_column(merge->in[side], MS_ROLE_OWNER);
  if (!owner || !ms_cell_text(owner, row) || g_hash_table_size(merge->merger->contested) == 0)
    return false;
  g_autofree char *key =
      g_strconcat(ms_table_name(ms_column_target(owner)), ";", ms_cell_text(owner, row), NULL);
  return g_hash_table_contains(merge->merger->contested, key);
}

/* Whether a row that the other side deleted stays, because `side_with_row` changed it or its owner.
 */
static bool survives(const MsTableMerge *merge, MsVersion side_with_row, MsRow base_row) {
  return ms_pair_changes_row(merge->pairs[side_with_row], base_row) ||
         has_contested_owner(merge, side_with_row,
                             merge->pairs[side_with_row]->rows->new_rows[base_row]);
}

static MsRow base_of(const MsTableMerge *merge, MsVersion side, MsRow row) {
  return merge->pairs[side] ? merge->pairs[side]->rows->old_rows[row] : MS_NO_ROW;
}

static void record(const MsTableMerge *merge, MsRow row, MsRowVersions versions) {
  merge->rows[row] = versions;
  for (MsVersion version = 0; version < MS_N_VERSIONS; version++)
    if (versions.in[version] != MS_NO_ROW)
      merge->result_rows[version][versions.in[version]] = row;
}

/* What makes two added rows the same one: the name, or without names every cell. */
static char *dup_identity(const MsTableMerge *merge, MsVersion side, MsRow row) {
  const MsColumn *name = ms_table_role_column(merge->in[side], MS_ROLE_NAME);
  if (name && ms_cell_text(name, row))
    return g_strdup(ms_cell_text(name, row));
  GString *cells = g_string_new(";");
  MsRowVersions versions = {{row, row, row}};
  for (guint c = 0; c < merge->columns->len; c++) {
    const char *text =
        text_in(&g_array_index(merge->columns, MsColumnVersions, c), &versions, side);
    g_string_append_c(g_string_append(cells, text ? text : ""), '\x1f');
  }
  return g_string_free(cells, FALSE);
}

static void keep_our_rows(const MsTableMerge *merge) {
  g_autoptr(GArray) deleted = g_array_new(FALSE, FALSE, sizeof(MsRow));
  for (guint i = 0; i < ms_table_n_rows(merge->result); i++) {
    MsRow row = ms_table_row(merge->result, i), base = base_of(merge, MS_OURS, row);
    MsRow theirs = base == MS_NO_ROW ? MS_NO_ROW : merge->pairs[MS_THEIRS]->rows->new_rows[base];
    if (base != MS_NO_ROW && theirs == MS_NO_ROW && !survives(merge, MS_OURS, base))
      g_array_append_val(deleted, row);
    else
      record(merge, row, (MsRowVersions){{base, row, theirs}});
  }
  if (deleted->len > 0)
    ms_edit_delete_rows(merge->merger->edit, merge->result, (MsRow *)deleted->data, deleted->len);
}

/* By its position in the side's table, the identity of each row that it added; else NULL. */
static GPtrArray *dup_additions(const MsTableMerge *merge, MsVersion side) {
  GPtrArray *identities = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; merge->in[side] && i < ms_table_n_rows(merge->in[side]); i++) {
    MsRow row = ms_table_row(merge->in[side], i);
    g_ptr_array_add(identities,
                    base_of(merge, side, row) == MS_NO_ROW ? dup_identity(merge, side, row) : NULL);
  }
  return identities;
}

void ms_merge_rows(MsTableMerge *merge) {
  const MsTable *their_table = merge->in[MS_THEIRS];
  guint limit = ms_table_row_limit(merge->result) + ms_table_n_rows(their_table);
  merge->rows = g_new(MsRowVersions, limit);
  for (guint row = 0; row < limit; row++)
    merge->rows[row] = NO_VERSIONS;
  for (MsVersion version = 0; version < MS_N_VERSIONS; version++)
    merge->result_rows[version] = ms_row_map_new(merge->in[version]);

  keep_our_rows(merge);
  g_autoptr(GPtrArray) by_us = dup_additions(merge, MS_OURS),
                       by_them = dup_additions(merge, MS_THEIRS);
  g_autoptr(MsAlignment) twins = ms_pair_by_key(by_us, by_them);
  g_autoptr(GArray) arrivals = g_array_new(FALSE, FALSE, sizeof(MsRowVersions));
  for (guint i = 0; i < ms_table_n_rows(their_table); i++) {
    MsRow theirs = ms_table_row(their_table, i), base = base_of(merge, MS_THEIRS, theirs);
    guint twin = twins->old_rows[i];
    MsRow ours = twin == MS_UNPAIRED ? MS_NO_ROW : ms_table_row(merge->in[MS_OURS], twin);
    MsRowVersions versions = {{base, ours, theirs}};
    if (ours != MS_NO_ROW)
      record(merge, ours, versions);
    else if (merge->result_rows[MS_THEIRS][theirs] == MS_NO_ROW &&
             (base == MS_NO_ROW || survives(merge, MS_THEIRS, base)))
      g_array_append_val(arrivals, versions);
  }
  if (arrivals->len == 0)
    return;
  MsRow first = ms_edit_insert_rows(merge->merger->edit, merge->result,
                                    ms_table_n_stored_rows(merge->result), arrivals->len);
  for (guint i = 0; first != MS_NO_ROW && i < arrivals->len; i++)
    record(merge, first + i, g_array_index(arrivals, MsRowVersions, i));
}

/* Whether the cell was changed by one side in a row that the other side may not really share. */
static bool is_doubtful(const MsTableMerge *merge, MsRow row, MsVersion changer) {
  MsRow base = merge->rows[row].in[MS_BASE];
  return base != MS_NO_ROW &&
         merge->pairs[changer == MS_OURS ? MS_THEIRS : MS_OURS]->rows->doubtful[base];
}

static bool only_follows(const MsTableMerge *merge, const MsColumnVersions *column,
                         const char *const *texts, MsVersion side) {
  return ms_pair_follows_renames(merge->pairs[side], column->in[side], texts[MS_BASE], texts[side]);
}

void ms_merge_cell(const MsTableMerge *merge, const MsColumnVersions *column, MsRow row,
                   const char *const *texts) {
  const MsRowVersions *versions = &merge->rows[row];
  bool has[MS_N_VERSIONS];
  for (MsVersion version = 0; version < MS_N_VERSIONS; version++)
    has[version] = column->in[version] && versions->in[version] != MS_NO_ROW;
  MsVersion changer = g_strcmp0(texts[MS_OURS], texts[MS_BASE]) == 0 ? MS_THEIRS : MS_OURS;
  bool clash;
  if (!has[MS_OURS] || !has[MS_THEIRS]) {
    /* In a column that one side deleted, what the other side typed since is in conflict. */
    changer = has[MS_OURS] ? MS_OURS : MS_THEIRS;
    clash = column->in[MS_BASE] && !(column->in[MS_OURS] && column->in[MS_THEIRS]) &&
            texts[changer] && g_strcmp0(texts[changer], texts[MS_BASE]) != 0;
  } else {
    /* Following a rename gives way to a real change, which will follow that rename in its turn. */
    bool both_changed = changer == MS_OURS && g_strcmp0(texts[MS_THEIRS], texts[MS_BASE]) != 0;
    if (both_changed && only_follows(merge, column, texts, MS_OURS) !=
                            only_follows(merge, column, texts, MS_THEIRS)) {
      changer = only_follows(merge, column, texts, MS_OURS) ? MS_THEIRS : MS_OURS;
      both_changed = false;
    }
    /* A row that both added has no base to tell who changed what. */
    clash = g_strcmp0(texts[MS_OURS], texts[MS_THEIRS]) != 0 &&
            (versions->in[MS_BASE] == MS_NO_ROW || both_changed ||
             (is_doubtful(merge, row, changer) && !only_follows(merge, column, texts, changer)));
  }
  if (clash) {
    ms_merger_conflict(merge->merger, column->result, row, texts[MS_OURS], texts[MS_THEIRS]);
    return;
  }
  merge->merger->typed[changer] |= g_strcmp0(texts[changer], texts[MS_BASE]) != 0;
  if (g_strcmp0(ms_cell_text(column->result, row), texts[changer]) != 0)
    ms_edit_set(merge->merger->edit, column->result, row, texts[changer]);
  if (has[MS_OURS] && has[MS_THEIRS] && ms_column_spec(column->result)->role == MS_ROLE_NAME &&
      !is_doubtful(merge, row, MS_OURS) && !is_doubtful(merge, row, MS_THEIRS))
    ms_merger_rename(merge->merger, (MsPlace){merge->result, column->result, row}, texts);
}

static void merge_column_cells(const MsTableMerge *merge, const MsColumnVersions *column) {
  bool all_blank = true;
  for (MsVersion version = MS_OURS; version < MS_N_VERSIONS; version++)
    all_blank &= !column->in[version] || ms_column_n_filled(column->in[version]) == 0;
  for (guint i = 0, n = all_blank ? 0 : ms_table_n_rows(merge->result); i < n; i++) {
    MsRow row = ms_table_row(merge->result, i);
    const char *texts[] = {NULL, text_in(column, &merge->rows[row], MS_OURS),
                           text_in(column, &merge->rows[row], MS_THEIRS)};
    if (g_strcmp0(texts[MS_OURS], texts[MS_THEIRS]) == 0)
      continue;
    texts[MS_BASE] = text_in(column, &merge->rows[row], MS_BASE);
    ms_merge_cell(merge, column, row, texts);
  }
}

void ms_merge_cells(MsTableMerge *merge) {
  for (guint c = 0; c < merge->columns->len; c++) {
    const MsColumnVersions *column = &g_array_index(merge->columns, MsColumnVersions, c);
    if (column != ms_merge_step_column(merge))
      merge_column_cells(merge, column);
  }
  for (guint i = 0; i < ms_table_n_rows(merge->result); i++) {
    MsRow row = ms_table_row(merge->result, i);
    const MsRow *in = merge->rows[row].in;
    MsVersion side_with_row = in[MS_OURS] != MS_NO_ROW ? MS_OURS : MS_THEIRS;
    if (in[MS_BASE] != MS_NO_ROW && (in[MS_OURS] == MS_NO_ROW || in[MS_THEIRS] == MS_NO_ROW) &&
        !has_contested_owner(merge, side_with_row, in[side_with_row]))
      ms_merger_contest(merge->merger, merge->result, row, side_with_row);
  }
}
