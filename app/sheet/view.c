/* A view's life, and its lines. */
#include "model/game.h"
#include "model/problem.h"
#include "sheet/listed-rows.h"
#include "sheet/view-private.h"

G_DEFINE_FINAL_TYPE(MsView, ms_view, G_TYPE_OBJECT)

static guint changed_signal, moved_signal;

void ms_view_announce_move(MsView *self) {
  self->moved = false;
  g_signal_emit(self, moved_signal, 0);
}

void ms_view_announce(MsView *self) {
  g_signal_emit(self, changed_signal, 0);
  if (self->moved)
    ms_view_announce_move(self);
}

static bool has_families(MsView *self) {
  return self->tree && !self->confined && ms_table_role_column(self->table, MS_ROLE_PARENT);
}

static bool is_tree(MsView *self) {
  return has_families(self) && !self->sort_field && !ms_view_is_filtered(self);
}

void ms_view_clear_row_flags(MsView *self, guint8 bits) {
  guint8 *flags = ms_view_row_flags(self);

  for (guint id = 0, limit = self->row_flags->len; id < limit; id++)
    flags[id] &= ~bits;
}

const MsRow *ms_view_source_rows(MsView *self, guint *count) {
  if (self->list) {
    *count = self->listed->len;
    return (const MsRow *)self->listed->data;
  }
  *count = self->confined ? 0 : ms_table_n_rows(self->table);
  if (ms_view_owner(self) != MS_NO_ROW)
    return ms_table_owned_rows(self->table, self->owner, count);
  return ms_table_rows(self->table);
}

void ms_view_rebuild_lines(MsView *self) {
  g_autoptr(GArray) before = self->built_as_tree ? g_array_copy(self->rows) : NULL;
  guint n_rows, n_lines = 0;
  const MsRow *source = ms_view_source_rows(self, &n_rows);
  guint n_candidates = self->sort_field ? self->ranking->len : n_rows;
  const MsRow *candidates = self->sort_field     ? (const MsRow *)self->ranking->data
                            : has_families(self) ? ms_table_family_order(self->table)
                                                 : source;
  const guint8 *flags = ms_view_row_flags(self);
  MsRow *rows = (MsRow *)g_array_set_size(self->rows, n_rows)->data;
  guint *lines = (guint *)self->lines->data;
  bool tree = is_tree(self);

  for (guint id = 0; id < self->lines->len; id++)
    lines[id] = MS_NOT_SHOWN;
  for (guint i = 0; i < n_candidates; i++) {
    MsRow row = candidates[i];
    if ((flags[row] & MS_FILTERED_OUT) || (self->sort_field && !(flags[row] & MS_PRESENT)))
      continue;
    lines[row] = n_lines;
    rows[n_lines++] = row;
    if (tree && (flags[row] & MS_FOLDED)) {
      guint n_descendants;
      ms_row_descendants(self->table, row, &n_descendants);
      i += n_descendants;
    }
  }
  g_array_set_size(self->rows, n_lines);
  self->built_as_tree = tree;
  if (tree && before && ms_document_problems(self->document).n_errors > 0)
    ms_view_keep_strays_in_place(self, before);
  self->stamp++;
  ms_view_mend_selection(self);
}

/* A row that was typed under a folded parent must not vanish. */
static void unfold_ancestors(MsView *self, MsRow row) {
  while ((row = ms_row_parent(self->table, row)) != MS_NO_ROW)
    ms_view_row_flags(self)[row] &= ~MS_FOLDED;
}

static void read_list(MsView *self) {
  MsPlace list = ms_view_list(self);

  g_array_unref(self->listed);
  self->listed = list.column ? ms_list_dup_rows(list) : g_array_new(FALSE, FALSE, sizeof(MsRow));
}

static void follow_table(MsView *self) {
  bool rows_changed = self->confined || self->rows_revision != ms_table_rows_revision(self->table);
  bool columns_changed = self->columns_revision != ms_table_columns_revision(self->table);
  bool was_bare = self->lines->len == 0;

  self->table_revision = ms_table_revision(self->table);
  self->rows_revision = ms_table_rows_revision(self->table);
  self->columns_revision = ms_table_columns_revision(self->table);
  guint limit = MAX(self->lines->len, ms_table_row_limit(self->table));
  g_array_set_size(self->lines, limit);
  g_array_set_size(self->row_flags, limit);

  if (self->list)
    read_list(self);
  if (columns_changed)
    ms_view_adopt_columns(self);
  if (was_bare && ms_table_n_rows(self->table) > 1 && !self->order_chosen)
    ms_view_arrange_fields(self);
  ms_view_rebuild_fields(self);
  if (rows_changed && self->sort_field)
    ms_view_rank_new_rows(self);
  if (is_tree(self) && self->cursor_row != MS_NO_ROW &&
      ms_row_exists(self->table, self->cursor_row))
    unfold_ancestors(self, self->cursor_row);
  if (rows_changed || columns_changed || has_families(self))
    ms_view_rebuild_lines(self);
}

void ms_view_follow(MsView *self) {
  if (self->revision == ms_document_revision(self->document))
    return;
  self->revision = ms_document_revision(self->document);
  self->stamp++;
  self->stale = true;
  if (!ms_table_exists(self->table))
    return;
  if (self->confined || self->table_revision != ms_table_revision(self->table))
    follow_table(self);
  if (self->real_time != ms_document_timing_uses(self->document, MS_IN_REAL_TIME)) {
    ms_view_follow_timing(self);
    ms_view_rebuild_fields(self);
    ms_view_mend_selection(self);
  }
}

static void document_changed(MsView *self) {
  ms_view_follow(self);
  ms_view_announce(self);
}

MsView *ms_view_new(MsTable *table) {
  MsView *self = g_object_new(MS_TYPE_VIEW, NULL);

  self->table = table;
  self->document = g_object_ref(ms_table_document(table));
  self->revision = ms_document_revision(self->document);
  self->rows_revision = self->columns_revision = G_MAXUINT64;
  ms_view_adopt_columns(self);
  ms_view_arrange_fields(self);
  ms_view_follow_timing(self);
  follow_table(self);
  ms_view_move_to(self, (MsSpot){0, 0});
  if (ms_table_kind(table) == MS_TABLE_EFFECTS)
    ms_view_add_sentences(self);
  g_signal_connect_object(self->document, "changed", G_CALLBACK(document_changed), self,
                          G_CONNECT_SWAPPED);
  return self;
}

MsTable *ms_view_table(MsView *self) {
  return self->table;
}

guint ms_view_n_lines(MsView *self) {
  ms_view_follow(self);
  return self->rows->len;
}

const MsRow *ms_view_rows(MsView *self) {
  ms_view_follow(self);
  return (const MsRow *)self->rows->data;
}

MsRow ms_view_row(MsView *self, guint line) {
  return line < ms_view_n_lines(self) ? g_array_index(self->rows, MsRow, line) : MS_NO_ROW;
}

guint ms_view_line(MsView *self, MsRow row) {
  ms_view_follow(self);
  if (row == MS_NO_ROW)
    return self->rows->len;
  return row < self->lines->len ? g_array_index(self->lines, guint, row) : MS_NOT_SHOWN;
}

static void show_lines(MsView *self) {
  ms_view_rebuild_lines(self);
  ms_view_announce(self);
}

void ms_view_confine(MsView *self, MsColumn *list, MsRow owner) {
  ms_view_follow(self);
  if (self->confined && self->list == list && self->owner == owner)
    return;
  self->confined = true;
  self->list = list;
  self->owner = owner;
  read_list(self);
  self->sort_field = NULL;
  self->filter[0] = '\0';
  ms_view_forget_ticks(self);
  ms_view_clear_row_flags(self, MS_FILTERED_OUT);
  ms_view_rebuild_fields(self);
  show_lines(self);
  ms_view_move_to(self, (MsSpot){0, self->rows->len > 0 ? ms_view_cursor(self).field : 0});
}

MsTable *ms_view_owner_table(MsView *self) {
  if (self->list)
    return ms_column_table(self->list);
  return self->confined ? ms_column_target(ms_table_role_column(self->table, MS_ROLE_OWNER)) : NULL;
}

MsRow ms_view_owner(MsView *self) {
  return self->owner != MS_NO_ROW && ms_row_exists(ms_view_owner_table(self), self->owner)
             ? self->owner
             : MS_NO_ROW;
}

MsPlace ms_view_list(MsView *self) {
  return self->list && ms_view_owner(self) != MS_NO_ROW
             ? (MsPlace){ms_view_owner_table(self), self->list, self->owner}
             : (MsPlace){NULL, NULL, MS_NO_ROW};
}

void ms_view_set_tree(MsView *self, bool tree) {
  ms_view_follow(self);
  self->tree = tree;
  show_lines(self);
}

bool ms_view_wants_tree(MsView *self) {
  return self->tree;
}

bool ms_view_is_tree(MsView *self) {
  ms_view_follow(self);
  return is_tree(self);
}

static void fold(MsView *self, MsRow row, bool folded) {
  guint n_descendants = 0;

  if (folded)
    ms_row_descendants(self->table, row, &n_descendants);
  if (n_descendants > 0)
    ms_view_row_flags(self)[row] |= MS_FOLDED;
  else
    ms_view_row_flags(self)[row] &= ~MS_FOLDED;
}

void ms_view_set_folded(MsView *self, MsRow row, bool folded) {
  ms_view_follow(self);
  fold(self, row, folded);
  show_lines(self);
}

void ms_view_fold_all(MsView *self, bool folded) {
  ms_view_follow(self);
  for (guint i = 0; i < ms_table_n_rows(self->table); i++)
    fold(self, ms_table_row(self->table, i), folded);
  show_lines(self);
}

bool ms_view_is_folded(MsView *self, MsRow row) {
  ms_view_follow(self);
  return row < self->row_flags->len && (ms_view_row_flags(self)[row] & MS_FOLDED);
}

void ms_view_uncover_cells(MsView *self, const MsRow *rows, guint n_rows, MsColumn *const *columns,
                           guint n_columns) {
  bool covered = false;

  ms_view_follow(self);
  for (guint i = 0; i < n_rows; i++) {
    if (ms_view_line(self, rows[i]) == MS_NOT_SHOWN && ms_row_exists(self->table, rows[i])) {
      ms_view_row_flags(self)[rows[i]] &= ~MS_FILTERED_OUT;
      unfold_ancestors(self, rows[i]);
      covered = true;
    }
  }
  if (covered)
    show_lines(self);
  for (guint i = 0; i < n_columns; i++) {
    const MsField *field = ms_view_find_field(self, columns[i]);
    if (field && field->hidden)
      ms_view_set_hidden(self, field, false);
  }
}

void ms_view_uncover(MsView *self, MsRow row, const MsColumn *column) {
  MsColumn *columns[] = {(MsColumn *)column};

  ms_view_uncover_cells(self, &row, 1, columns, 1);
}

void ms_view_set_lines_on_screen(MsView *self, guint first, guint count) {
  if (!self->extras || !self->extras->show_rows)
    return;
  first = MIN(first, ms_view_n_lines(self));
  count = MIN(count, self->rows->len - first);
  const MsRow *rows = count ? ms_view_rows(self) + first : NULL;
  if (count == self->on_screen->len &&
      (count == 0 || memcmp(rows, self->on_screen->data, count * sizeof *rows) == 0))
    return;
  g_array_set_size(self->on_screen, 0);
  g_array_append_vals(self->on_screen, rows, count);
  self->extras->show_rows(self->extras, rows, count);
}

static void free_entry(gpointer data) {
  MsFieldEntry *entry = data;

  g_clear_pointer(&entry->sample, g_array_unref);
  g_clear_pointer(&entry->ticked, g_hash_table_unref);
  g_free(entry->extra_name);
  g_free(entry);
}

static void ms_view_init(MsView *self) {
  self->rows = g_array_new(FALSE, FALSE, sizeof(MsRow));
  self->lines = g_array_new(FALSE, FALSE, sizeof(guint));
  self->row_flags = g_array_new(FALSE, TRUE, sizeof(guint8));
  self->listed = g_array_new(FALSE, FALSE, sizeof(MsRow));
  self->ranking = g_array_new(FALSE, FALSE, sizeof(MsRow));
  self->on_screen = g_array_new(FALSE, FALSE, sizeof(MsRow));
  self->kept = ms_blocks_new();
  self->entries = g_ptr_array_new_with_free_func(free_entry);
  self->fields = g_ptr_array_new();
  self->shown = g_ptr_array_new();
  self->filter = g_strdup("");
  self->ticked_fields = g_ptr_array_new();
  self->tree = true;
  self->cursor_row = self->corner_row = self->ousted_row = self->owner = MS_NO_ROW;
}

static void ms_view_finalize(GObject *object) {
  MsView *self = MS_VIEW(object);

  g_array_unref(self->rows);
  g_array_unref(self->lines);
  g_array_unref(self->row_flags);
  g_array_unref(self->listed);
  g_array_unref(self->ranking);
  g_array_unref(self->on_screen);
  g_ptr_array_unref(self->entries);
  g_ptr_array_unref(self->fields);
  g_ptr_array_unref(self->shown);
  g_ptr_array_unref(self->kept);
  g_free(self->filter);
  g_ptr_array_unref(self->ticked_fields);
  g_free(self->sentences.last_read);
  g_object_unref(self->document);
  G_OBJECT_CLASS(ms_view_parent_class)->finalize(object);
}

static void ms_view_class_init(MsViewClass *class) {
  G_OBJECT_CLASS(class)->finalize = ms_view_finalize;
  changed_signal =
      g_signal_new("changed", MS_TYPE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  moved_signal =
      g_signal_new("moved", MS_TYPE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}
