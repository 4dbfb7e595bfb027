#include "ui/workspace/workspace.h"

#include "model/cell.h"
#include "sheet/untyped-columns.h"
#include "ui/workspace/layout-file.h"

#include <glib/gi18n.h>

enum { MAX_STOPS = 100 };

typedef struct {
  MsView *view;
  MsScroll scroll;
} Sheet;

/* Somewhere that Back returns to. */
typedef struct {
  Sheet *sheet;
  MsMark *mark;
  MsScroll scroll;
} Stop;

struct _MsWorkspace {
  GObject parent_instance;
  MsDocument *document;
  GFile *project;     /* NULL while untitled */
  GHashTable *sheets; /* MsTable to Sheet */
  Sheet *current;
  GPtrArray *stops;
  MsLayoutFile *layouts;
  MsUntypedColumns *untyped;
  MsMatchup opponent;
  MsWorkspace *outer;        /* of a nested workspace */
  GPtrArray *nested;         /* not owned */
  const MsWorkspace *active; /* this one or one of those, to compare with */
};

G_DEFINE_FINAL_TYPE(MsWorkspace, ms_workspace, G_TYPE_OBJECT)

enum { MOVED, REVEAL, MESSAGE, FINISH_TYPING, START_TYPING, OPPONENT_CHANGED, N_SIGNALS };
static guint signals[N_SIGNALS];

static MsWorkspace *outermost(MsWorkspace *self) {
  return self->outer ? self->outer : self;
}

static void view_moved(MsWorkspace *self, MsView *view) {
  if (self->current && self->current->view == view)
    g_signal_emit(self, signals[MOVED], 0);
}

static Sheet *get_sheet(MsWorkspace *self, MsTable *table) {
  Sheet *sheet = g_hash_table_lookup(self->sheets, table);

  if (!sheet) {
    sheet = g_new0(Sheet, 1);
    sheet->view = ms_view_new(table);
    g_hash_table_insert(self->sheets, table, sheet);
    ms_layout_file_follow(self->layouts, sheet->view);
    g_signal_connect_object(sheet->view, "moved", G_CALLBACK(view_moved), self, G_CONNECT_SWAPPED);
  }
  return sheet;
}

static bool sheet_exists(const Sheet *sheet) {
  return ms_table_exists(ms_view_table(sheet->view));
}

const MsMatchup *ms_workspace_opponent(MsWorkspace *self) {
  return &self->opponent;
}

void ms_workspace_choose_player(MsWorkspace *self, MsRow player) {
  self->opponent.has_player = player != MS_NO_ROW;
  self->opponent.player = player;
  g_signal_emit(self, signals[OPPONENT_CHANGED], 0);
}

void ms_workspace_set_match_level(MsWorkspace *self, bool match_level) {
  if (match_level == self->opponent.match_level)
    return;
  self->opponent.match_level = match_level;
  g_signal_emit(self, signals[OPPONENT_CHANGED], 0);
}

static void document_changed(MsWorkspace *self) {
  const MsTable *players = ms_document_table(self->document, MS_TABLE_PLAYERS);
  if (self->opponent.has_player && (!ms_row_exists(players, self->opponent.player) ||
                                    ms_row_is_abstract(players, self->opponent.player)))
    ms_workspace_choose_player(self, MS_NO_ROW);
  if (!sheet_exists(self->current))
    ms_workspace_show_table(self, ms_document_table(self->document, MS_TABLE_BREEDS));
}

static MsWorkspace *new_workspace(MsTable *table) {
  MsWorkspace *self = g_object_new(MS_TYPE_WORKSPACE, NULL);

  self->document = g_object_ref(ms_table_document(table));
  self->current = get_sheet(self, table);
  g_signal_connect_object(self->document, "changed", G_CALLBACK(document_changed), self,
                          G_CONNECT_SWAPPED);
  return self;
}

MsWorkspace *ms_workspace_new(MsDocument *document) {
  return new_workspace(ms_document_table(document, MS_TABLE_BREEDS));
}

MsWorkspace *ms_workspace_new_nested(MsWorkspace *parent, MsTable *table) {
  MsWorkspace *self = new_workspace(table);

  self->outer = g_object_ref(parent);
  g_ptr_array_add(parent->nested, self);
  return self;
}

MsDocument *ms_workspace_document(MsWorkspace *self) {
  return self->document;
}

void ms_workspace_set_project(MsWorkspace *self, GFile *project) {
  ms_layout_file_set_project(self->layouts, project);
  g_set_object(&self->project, project);
}

const char *ms_workspace_project_path(MsWorkspace *self) {
  return self->project ? g_file_peek_path(self->project) : NULL;
}

MsView *ms_workspace_view(MsWorkspace *self) {
  /* Another handler of the document's signal may ask before ours has left a deleted table. */
  if (!sheet_exists(self->current))
    return get_sheet(self, ms_document_table(self->document, MS_TABLE_BREEDS))->view;
  return self->current->view;
}

MsView *ms_workspace_table_view(MsWorkspace *self, MsTable *table) {
  return get_sheet(self, table)->view;
}

MsScroll *ms_workspace_scroll(MsWorkspace *self, MsView *view) {
  return &get_sheet(self, ms_view_table(view))->scroll;
}

MsPlace ms_workspace_cursor(MsWorkspace *self) {
  MsView *view = ms_workspace_view(self);

  return (MsPlace){ms_view_table(view), ms_view_cursor_column(view), ms_view_cursor_row(view)};
}

GArray *ms_workspace_dup_selected_rows(MsWorkspace *self) {
  return ms_view_dup_selected_rows(ms_workspace_view(self));
}

void ms_workspace_show_table(MsWorkspace *self, MsTable *table) {
  Sheet *sheet = get_sheet(self, table);

  if (sheet == self->current)
    return;
  if (self->outer) {
    ms_workspace_show_table(self->outer, table);
    return;
  }
  ms_workspace_finish_typing(self);
  self->current = sheet;
  g_signal_emit(self, signals[MOVED], 0);
}

static MsSpot uncover(MsView *view, MsPlace place) {
  MsSpot spot = ms_view_cursor(view);

  ms_view_uncover(view, place.row, place.column);
  guint line = place.row == MS_NO_ROW ? MS_NOT_SHOWN : ms_view_line(view, place.row);
  guint field = ms_view_field_index(view, ms_view_find_field(view, place.column));
  return (MsSpot){line == MS_NOT_SHOWN ? spot.line : line,
                  field == MS_NOT_SHOWN ? spot.field : field};
}

static bool shows(MsWorkspace *self, MsPlace place) {
  MsView *view = ms_workspace_view(self);

  return ms_view_table(view) == place.table &&
         (place.row == MS_NO_ROW || !ms_row_exists(place.table, place.row) ||
          ms_view_line(view, place.row) != MS_NOT_SHOWN);
}

static void push_stop(MsWorkspace *self) {
  Stop *stop = g_new(Stop, 1);

  *stop = (Stop){self->current, ms_view_mark(self->current->view), self->current->scroll};
  if (self->stops->len == MAX_STOPS)
    g_ptr_array_remove_index(self->stops, 0);
  g_ptr_array_add(self->stops, stop);
}

void ms_workspace_go_to(MsWorkspace *self, MsPlace place) {
  if (!place.table || !ms_table_exists(place.table))
    return;
  if (self->outer && !shows(self, place)) {
    ms_workspace_go_to(self->outer, place);
    return;
  }
  ms_workspace_finish_typing(self);
  MsView *view = ms_workspace_table_view(self, place.table);
  MsSpot spot = uncover(view, place), cursor = ms_view_cursor(view);
  if (view != self->current->view || spot.line != cursor.line || spot.field != cursor.field)
    push_stop(self);
  ms_view_move_to(view, spot);
  ms_workspace_show_table(self, place.table);
  ms_workspace_reveal(self);
}

bool ms_workspace_can_go_back(MsWorkspace *self) {
  GPtrArray *stops = outermost(self)->stops;

  for (guint i = 0; i < stops->len; i++) {
    if (sheet_exists(((Stop *)stops->pdata[i])->sheet))
      return true;
  }
  return false;
}

static void free_stop(gpointer data) {
  Stop *stop = data;

  ms_mark_free(stop->mark);
  g_free(stop);
}

void ms_workspace_go_back(MsWorkspace *self) {
  self = outermost(self);
  ms_workspace_finish_typing(self);
  for (bool arrived = false; !arrived && self->stops->len > 0;) {
    Stop *stop = g_ptr_array_steal_index(self->stops, self->stops->len - 1);
    arrived = sheet_exists(stop->sheet);
    if (arrived) {
      ms_view_return_to(stop->sheet->view, stop->mark);
      ms_workspace_show_table(self, ms_view_table(stop->sheet->view));
      stop->sheet->scroll = stop->scroll;
      ms_workspace_reveal(self);
    }
    free_stop(stop);
  }
}

void ms_workspace_reveal(MsWorkspace *self) {
  g_signal_emit(self, signals[REVEAL], 0, TRUE);
}

void ms_workspace_start_typing(MsWorkspace *self) {
  ms_workspace_reveal(self);
  g_signal_emit(self, signals[START_TYPING], 0);
}

static MsUntypedColumns *untyped_columns(const MsWorkspace *self) {
  return (self->outer ? self->outer : self)->untyped;
}

MsColumn *ms_workspace_add_untyped_column(MsWorkspace *self, MsTable *table, const char *name) {
  MsEdit *edit = ms_edit_begin(self->document, _("Add Column"));
  MsColumn *column = ms_untyped_columns_add(untyped_columns(self), edit, table, name);

  return ms_workspace_commit(self, edit) ? column : NULL;
}

void ms_workspace_keep_column_type(MsWorkspace *self, const MsColumn *column) {
  ms_untyped_columns_forget(untyped_columns(self), column);
}

bool ms_workspace_commit(MsWorkspace *self, MsEdit *edit) {
  g_autoptr(GError) error = NULL;

  ms_untyped_columns_settle(untyped_columns(self), edit);
  if (ms_edit_commit(edit, &error))
    return true;
  ms_workspace_tell(self, "%s", error->message);
  return false;
}

bool ms_workspace_commit_and_select(MsWorkspace *self, MsEdit *edit, const MsRange *range) {
  if (!ms_workspace_commit(self, edit))
    return false;
  ms_range_select(range, ms_workspace_view(self));
  ms_workspace_reveal(self);
  return true;
}

void ms_workspace_finish_typing(MsWorkspace *self) {
  self = outermost(self);
  g_signal_emit(self, signals[FINISH_TYPING], 0);
  for (guint i = 0; i < self->nested->len; i++)
    g_signal_emit(self->nested->pdata[i], signals[FINISH_TYPING], 0);
}

static bool belongs_to(MsWorkspace *nested, MsPlace cursor) {
  MsView *view = ms_workspace_view(nested);
  return cursor.row != MS_NO_ROW && ms_view_owner_table(view) == cursor.table &&
         ms_view_owner(view) == cursor.row;
}

void ms_workspace_make_active(MsWorkspace *self) {
  outermost(self)->active = self;
}

MsPlace ms_workspace_active_cursor(MsWorkspace *self) {
  MsPlace cursor = ms_workspace_cursor(self);
  for (guint i = 0; i < self->nested->len; i++)
    if (self->nested->pdata[i] == self->active && belongs_to(self->nested->pdata[i], cursor))
      return ms_workspace_cursor(self->nested->pdata[i]);
  return cursor;
}

/* The nested sheet that shows `place` among the rows of the cursor's row, or else this one. */
static MsWorkspace *workspace_showing(MsWorkspace *self, MsPlace place) {
  MsPlace cursor = ms_workspace_cursor(self);

  for (guint i = 0; i < self->nested->len; i++)
    if (belongs_to(self->nested->pdata[i], cursor) && shows(self->nested->pdata[i], place))
      return self->nested->pdata[i];
  return self;
}

static void show_change(MsWorkspace *self, MsPlace place) {
  if (!place.table || !ms_table_exists(place.table))
    return;
  self = workspace_showing(self, place);
  MsView *view = ms_workspace_table_view(self, place.table);
  MsSpot spot = uncover(view, place);
  /* Rows that are being compared, a column at a time, stay selected. */
  if (place.column && ms_column_exists(place.column) && place.row != MS_NO_ROW &&
      ms_view_n_selected_rows(view) > 1 && ms_view_n_selected_fields(view) == 1 &&
      ms_view_row_is_selected(view, place.row) && !ms_view_spot_is_selected(view, spot))
    ms_view_select_cells(view, NULL, 0, &place.column, 1);
  if (!ms_view_spot_is_selected(view, spot))
    ms_view_move_to(view, spot);
  ms_workspace_show_table(self, place.table);
  g_signal_emit(self, signals[REVEAL], 0, FALSE);
}

bool ms_workspace_show_in_nested(MsWorkspace *self, MsColumn *column, MsRow row) {
  MsPlace place = {ms_column_table(column), column, row};

  self = outermost(self);
  if (workspace_showing(self, place) == self)
    return false;
  show_change(self, place);
  return true;
}

/* A step that leads to another table is named, since what it changed was not in sight. */
static void take_step(MsWorkspace *self, bool redo) {
  ms_workspace_finish_typing(self);
  self = outermost(self);
  g_autofree char *label = g_strdup(redo ? ms_document_redo_label(self->document)
                                         : ms_document_undo_label(self->document));
  if (!label)
    return;
  const MsTable *shown = ms_workspace_cursor(self).table;
  show_change(self, redo ? ms_document_redo(self->document) : ms_document_undo(self->document));
  if (ms_workspace_cursor(self).table != shown)
    ms_workspace_tell(self, redo ? _("Redid “%s”") : _("Undid “%s”"), label);
}

void ms_workspace_undo(MsWorkspace *self) {
  take_step(self, false);
}

void ms_workspace_redo(MsWorkspace *self) {
  take_step(self, true);
}

void ms_workspace_tell(MsWorkspace *self, const char *format, ...) {
  va_list arguments;

  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_signal_emit(outermost(self), signals[MESSAGE], 0, text);
}

static void free_sheet(gpointer data) {
  Sheet *sheet = data;

  g_object_unref(sheet->view);
  g_free(sheet);
}

static void ms_workspace_init(MsWorkspace *self) {
  self->sheets = g_hash_table_new_full(NULL, NULL, NULL, free_sheet);
  self->stops = g_ptr_array_new_with_free_func(free_stop);
  self->nested = g_ptr_array_new();
  self->layouts = ms_layout_file_new();
  self->untyped = ms_untyped_columns_new();
}

static void ms_workspace_finalize(GObject *object) {
  MsWorkspace *self = MS_WORKSPACE(object);

  if (self->outer)
    g_ptr_array_remove(self->outer->nested, self);
  g_clear_object(&self->outer);
  ms_layout_file_free(self->layouts);
  ms_untyped_columns_free(self->untyped);
  g_ptr_array_unref(self->nested);
  g_ptr_array_unref(self->stops);
  g_hash_table_unref(self->sheets);
  g_object_unref(self->document);
  g_clear_object(&self->project);
  G_OBJECT_CLASS(ms_workspace_parent_class)->finalize(object);
}

static guint new_signal(const char *name, GType argument) {
  return g_signal_new(name, MS_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                      argument != G_TYPE_NONE, argument);
}

static void ms_workspace_class_init(MsWorkspaceClass *class) {
  G_OBJECT_CLASS(class)->finalize = ms_workspace_finalize;
  signals[MOVED] = new_signal("moved", G_TYPE_NONE);
  signals[REVEAL] = new_signal("reveal", G_TYPE_BOOLEAN);
  signals[OPPONENT_CHANGED] = new_signal("opponent-changed", G_TYPE_NONE);
  signals[MESSAGE] = new_signal("message", G_TYPE_STRING);
  signals[FINISH_TYPING] = new_signal("finish-typing", G_TYPE_NONE);
  signals[START_TYPING] = new_signal("start-typing", G_TYPE_NONE);
}

bool ms_workspace_apply_fix(MsWorkspace *self, MsProblem problem, guint fix) {
  g_auto(GStrv) fixes = ms_problem_dup_fixes(&problem);
  if (fix >= g_strv_length(fixes))
    return false;
  MsEdit *edit = ms_edit_begin(ms_workspace_document(self), fixes[fix]);
  ms_edit_fix(edit, &problem, fix);
  ms_workspace_commit(self, edit);
  /* A new parent may have taken the cursor's row far down the family tree. */
  MsPlace cursor = ms_workspace_cursor(self);
  if (cursor.table == ms_column_table(problem.column) && cursor.row == problem.row)
    g_signal_emit_by_name(self, "reveal", FALSE);
  return true;
}
