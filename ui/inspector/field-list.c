/* The list of fields as a widget: its life, its scrolling, and following the workspace. */
#include "model/game.h"
#include "ui/inspector/field-list-private.h"
#include "ui/widgets/theme.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE_WITH_CODE(MsFieldList, ms_field_list, MS_TYPE_PANEL,
                              G_IMPLEMENT_INTERFACE(GTK_TYPE_SCROLLABLE, NULL))

enum { PROP_HADJUSTMENT = 1, PROP_VADJUSTMENT, PROP_HSCROLL_POLICY, PROP_VSCROLL_POLICY };

const MsRowForm *ms_field_list_form(MsFieldList *self) {
  return self->form;
}

const MsFormLine *ms_field_list_line(MsFieldList *self) {
  return ms_row_form_line(self->form, self->cursor.line);
}

guint ms_field_list_n_boxes(const MsFieldList *self) {
  return self->form->n_rows > 1 ? self->form->n_rows + 1 : 1;
}

MsRow ms_field_list_row(const MsFieldList *self, guint box) {
  return self->form->n_rows == 1 ? self->form->rows[0]
         : box > 0               ? self->form->rows[box - 1]
                                 : MS_NO_ROW;
}

bool ms_field_list_is_sound(const MsFieldList *self) {
  const MsTable *table = ms_view_table(self->form->view);
  bool sound = ms_table_exists(table);

  for (guint i = 0; sound && i < self->form->n_rows; i++)
    sound = ms_row_exists(table, self->form->rows[i]);
  for (guint i = 0; sound && i < self->form->lines->len; i++) {
    const MsColumn *column = ms_row_form_line(self->form, i)->column;
    sound = !column || (ms_column_exists(column) && !ms_column_is_hidden(column));
  }
  return sound;
}

static void announce_cursor(MsFieldList *self) {
  const MsFormLine *line = ms_field_list_line(self);
  g_autofree char *words =
      line
          ? ms_row_form_dup_words(self->form, line, ms_field_list_row(self, self->cursor.box), ", ")
          : g_strdup(_("Select a row to see it here."));
  const char *help = !line          ? NULL
                     : line->column ? ms_column_help(line->column)
                                    : _("Enter goes there.");

  gtk_accessible_update_property(GTK_ACCESSIBLE(self->entry), GTK_ACCESSIBLE_PROPERTY_LABEL, words,
                                 GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, help ? help : "", -1);
}

/* So the formula bar and the sheet's commands are about the same cell. A column that the designer
 * hid stays hidden, and a selection that the form shows a part of keeps its cursor's row. */
static void move_sheet_cursor(MsFieldList *self) {
  MsView *view = self->form->view;
  MsRow row = ms_field_list_row(self, self->cursor.box);

  if (!self->column ||
      (self->use == MS_INSPECTOR_BESIDE_SHEET && ms_view_find_field(view, self->column)->hidden))
    return;
  if (ms_view_cursor_column(view) != self->column)
    ms_view_select_cells(view, NULL, 0, &self->column, 1);
  if (row != MS_NO_ROW && row != ms_view_cursor_row(view))
    ms_view_move_within(view, (MsSpot){ms_view_line(view, row), ms_view_cursor(view).field});
}

void ms_field_list_move_to(MsFieldList *self, MsFormSpot spot) {
  self->cursor = spot;
  self->column = ms_field_list_line(self)->column;
  self->reveal_pending = true;
  move_sheet_cursor(self);
  announce_cursor(self);
  gtk_widget_queue_resize(GTK_WIDGET(self));
}

typedef struct {
  MsJob job;
  MsDocument *document;
  const MsTable *table;
  MsRow row;
} Search;

static void on_found(GObject *owner, gpointer appearances) {
  MsFieldList *self = MS_FIELD_LIST(owner);

  g_free(self->appearances);
  self->appearances = appearances;
  ms_panel_invalidate(MS_PANEL(self), MS_STALE_OWN);
}

static void run_search(MsJob *job) {
  const Search *search = (Search *)job;

  ms_job_post(job, on_found, ms_row_dup_appearances(search->table, search->row), g_free);
}

static void clear_search(MsJob *job) {
  g_object_unref(((Search *)job)->document);
}

/* Only once their heading is in sight, because it reads whole tables. */
static void look_for_appearances(MsFieldList *self) {
  MsDocument *document = ms_panel_document(MS_PANEL(self));

  if (!self->appearances_stale || self->appearances_line == MS_NOT_SHOWN ||
      ms_field_list_line_area(self, self->appearances_line).y >
          gtk_widget_get_height(GTK_WIDGET(self)) + 2 * self->line_height ||
      !ms_field_list_is_sound(self))
    return;
  self->appearances_stale = false;
  if (!self->copy || self->copy_revision != ms_document_revision(document)) {
    g_clear_object(&self->copy);
    self->copy = ms_document_copy(document);
    self->copy_revision = ms_document_revision(document);
  }
  Search *search = g_atomic_rc_box_new0(Search);
  *search = (Search){{run_search, clear_search},
                     g_object_ref(self->copy),
                     ms_document_find_twin(self->copy, ms_view_table(self->form->view)),
                     self->form->rows[0]};
  if (!self->worker)
    self->worker = ms_worker_new(G_OBJECT(self), MS_URGENCY_ASKED);
  ms_worker_start(self->worker, &search->job);
}

static void follow_appearances(MsFieldList *self, bool same_rows, bool edited) {
  if (!same_rows)
    g_clear_pointer(&self->appearances, g_free);
  if (!same_rows || edited) {
    self->appearances_stale = true;
    if (self->worker)
      ms_worker_cancel(self->worker);
  }
  self->appearances_line = MS_NOT_SHOWN;
  if (ms_row_form_has_appearances(self->form)) {
    self->appearances_line = self->form->lines->len;
    ms_row_form_add_appearances(self->form, self->appearances);
  }
}

static bool have_same_rows(const MsRowForm *a, const MsRowForm *b) {
  return a->view == b->view && a->n_selected == b->n_selected && a->n_rows == b->n_rows &&
         memcmp(a->rows, b->rows, sizeof a->rows) == 0;
}

static bool is_stop(const MsFormLine *line) {
  return line && (line->kind == MS_FORM_FIELD || line->kind == MS_FORM_LINK);
}

static void place_cursor(MsFieldList *self, bool follow_sheet) {
  const MsRowForm *form = self->form;
  guint line =
      follow_sheet ? ms_row_form_find(form, ms_view_cursor_column(form->view)) : MS_NOT_SHOWN;

  self->reveal_pending |= line != MS_NOT_SHOWN;
  if (line == MS_NOT_SHOWN)
    line = ms_row_form_find(form, self->column);
  if (line == MS_NOT_SHOWN)
    line = MIN(self->cursor.line, MAX(form->lines->len, 1) - 1);
  while (line > 0 && !is_stop(ms_row_form_line(form, line)))
    line--;
  while (line < form->lines->len && !is_stop(ms_row_form_line(form, line)))
    line++;
  self->cursor = (MsFormSpot){line, MIN(self->cursor.box, ms_field_list_n_boxes(self) - 1)};
  if (ms_field_list_line(self))
    self->column = ms_field_list_line(self)->column;
}

static MsRowForm *new_form(MsFieldList *self) {
  return ms_row_form_new(ms_workspace_view(ms_field_list_workspace(self)),
                         ms_field_list_room_for_rows(self));
}

static void ms_field_list_refresh(MsPanel *panel, MsStale stale) {
  MsFieldList *self = MS_FIELD_LIST(panel);
  g_autoptr(MsRowForm) form = new_form(self);
  bool same_rows = have_same_rows(form, self->form), new_table = form->view != self->form->view;
  bool follow_sheet = new_table || (stale & MS_STALE_COLUMN);

  /* The text goes to the cells that it was typed for, before others take their place. */
  if (self->typing && (!same_rows || ms_row_form_find(form, self->column) == MS_NOT_SHOWN)) {
    ms_field_list_leave_typing(self);
    ms_row_form_free(form);
    form = new_form(self);
  }
  ms_row_form_free(self->form);
  self->form = g_steal_pointer(&form);
  if (new_table)
    self->cursor.line = 0;
  if (!same_rows)
    self->cursor.box = 0;
  follow_appearances(self, same_rows, stale & MS_STALE_CELLS);
  place_cursor(self, follow_sheet && !self->typing);
  ms_field_list_lay_out(self);
  announce_cursor(self);
  gtk_widget_queue_resize(GTK_WIDGET(self));
  g_signal_emit_by_name(self, "refreshed");
}

static void configure_adjustment(MsFieldList *self, int height) {
  GtkAdjustment *adjustment = self->adjustments[GTK_ORIENTATION_VERTICAL];
  int scroll = ms_field_list_scroll(self);

  if (self->reveal_pending && ms_field_list_line(self)) {
    GdkRectangle area = ms_field_list_line_area(self, self->cursor.line);
    int margin = self->line_height * 5 / 2; /* for a heading, and a remark under it */
    scroll +=
        MIN(area.y - self->header_height - margin, MAX(area.y + area.height + margin - height, 0));
  }
  self->reveal_pending = false;
  if (adjustment)
    gtk_adjustment_configure(adjustment, scroll, 0, MAX(self->total_height, height),
                             self->line_height, height, height);
}

/* While typing, the entry reaches to the end of the line. */
static GdkRectangle entry_area(MsFieldList *self) {
  GdkRectangle area = {0};
  int least_width, least_height;

  if (ms_field_list_line(self))
    area = ms_field_list_box_area(self, self->cursor);
  gtk_widget_measure(GTK_WIDGET(self->entry), GTK_ORIENTATION_HORIZONTAL, -1, &least_width, NULL,
                     NULL, NULL);
  gtk_widget_measure(GTK_WIDGET(self->entry), GTK_ORIENTATION_VERTICAL, -1, &least_height, NULL,
                     NULL, NULL);
  if (self->typing) {
    const char *text = gtk_editable_get_text(GTK_EDITABLE(self->entry));
    int wanted = ms_text_cache_width(self->text_cache, text, MS_FACE_PLAIN) + 2 * MS_FORM_BUTTON;
    area.width = MIN(MAX(area.width, wanted), self->width - 2 * MS_FORM_MARGIN);
    area.x = MIN(area.x, self->width - MS_FORM_MARGIN - area.width);
  }
  area.width = MAX(area.width, least_width);
  area.height = MAX(area.height, least_height);
  /* It stays in sight, as its popovers would find no monitor if they pointed off the screen. */
  area.y = CLAMP(area.y, 0, MAX(gtk_widget_get_height(GTK_WIDGET(self)) - area.height, 0));
  return area;
}

static void ms_field_list_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  MsFieldList *self = MS_FIELD_LIST(widget);
  enum { MAX_WIDTH = 760 };
  guint room_before = ms_field_list_room_for_rows(self);

  if (ms_text_cache_follow_font(self->text_cache) || MIN(width, MAX_WIDTH) != self->width) {
    self->width = MIN(width, MAX_WIDTH);
    ms_field_list_lay_out(self);
  }
  if (room_before != ms_field_list_room_for_rows(self))
    ms_panel_invalidate(MS_PANEL(self), MS_STALE_OWN);
  self->allocating = true;
  configure_adjustment(self, height);
  self->allocating = false;
  GdkRectangle area = entry_area(self);
  gtk_widget_size_allocate(GTK_WIDGET(self->entry), &area, -1);
  if (self->picker)
    gtk_popover_present(GTK_POPOVER(self->picker));
  look_for_appearances(self);
  gtk_widget_queue_draw(widget);
}

static void ms_field_list_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                                  int *minimum, int *natural, int *minimum_baseline,
                                  int *natural_baseline) {
  *minimum = *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? 300 : 80;
}

static void ms_field_list_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  MsFieldList *self = MS_FIELD_LIST(widget);

  if (ms_field_list_is_sound(self))
    ms_field_list_paint(self, snapshot);
  gtk_widget_snapshot_child(widget, GTK_WIDGET(self->entry), snapshot);
}

static gboolean ms_field_list_grab_focus(GtkWidget *widget) {
  MsFieldList *self = MS_FIELD_LIST(widget);

  if (!gtk_entry_grab_focus_without_selecting(GTK_ENTRY(self->entry)))
    return FALSE;
  ms_panel_flush(MS_PANEL(self));
  return TRUE;
}

static void scrolled(MsFieldList *self) {
  if (!self->allocating)
    gtk_widget_queue_resize(GTK_WIDGET(self));
}

static void ms_field_list_set_property(GObject *object, guint id, const GValue *value,
                                       GParamSpec *spec) {
  MsFieldList *self = MS_FIELD_LIST(object);

  if (id > PROP_VADJUSTMENT)
    return;
  GtkAdjustment **adjustment = &self->adjustments[id - PROP_HADJUSTMENT];
  if (*adjustment)
    g_signal_handlers_disconnect_by_func(*adjustment, scrolled, self);
  g_clear_object(adjustment);
  if (!g_value_get_object(value))
    return;
  *adjustment = g_object_ref_sink(g_value_get_object(value));
  g_signal_connect_object(*adjustment, "value-changed", G_CALLBACK(scrolled), self,
                          G_CONNECT_SWAPPED);
}

static void ms_field_list_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  if (id <= PROP_VADJUSTMENT)
    g_value_set_object(value, MS_FIELD_LIST(object)->adjustments[id - PROP_HADJUSTMENT]);
  else
    g_value_set_enum(value, GTK_SCROLL_MINIMUM);
}

static void ms_field_list_dispose(GObject *object) {
  MsFieldList *self = MS_FIELD_LIST(object);

  g_clear_pointer(&self->worker, ms_worker_free);
  g_clear_pointer(&self->typing, ms_range_free);
  g_clear_pointer(&self->picking, ms_range_free);
  g_signal_handlers_disconnect_by_data(ms_field_list_workspace(self), self);
  G_OBJECT_CLASS(ms_field_list_parent_class)->dispose(object);
}

static void ms_field_list_finalize(GObject *object) {
  MsFieldList *self = MS_FIELD_LIST(object);

  g_clear_object(&self->adjustments[GTK_ORIENTATION_HORIZONTAL]);
  g_clear_object(&self->adjustments[GTK_ORIENTATION_VERTICAL]);
  g_clear_object(&self->copy);
  ms_row_form_free(self->form);
  ms_text_cache_free(self->text_cache);
  g_array_unref(self->rooms);
  g_free(self->untouched);
  g_free(self->appearances);
  G_OBJECT_CLASS(ms_field_list_parent_class)->finalize(object);
}

static void ms_field_list_class_init(MsFieldListClass *class) {
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  object_class->set_property = ms_field_list_set_property;
  object_class->get_property = ms_field_list_get_property;
  object_class->dispose = ms_field_list_dispose;
  object_class->finalize = ms_field_list_finalize;
  widget_class->measure = ms_field_list_measure;
  widget_class->size_allocate = ms_field_list_size_allocate;
  widget_class->snapshot = ms_field_list_snapshot;
  widget_class->grab_focus = ms_field_list_grab_focus;
  MS_PANEL_CLASS(class)->refresh = ms_field_list_refresh;
  g_object_class_override_property(object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property(object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property(object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property(object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
  g_signal_new("refreshed", MS_TYPE_FIELD_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               0);
  gtk_widget_class_set_css_name(widget_class, "fieldlist");
}

static void clear_room(MsLineRoom *room) {
  g_clear_object(&room->words);
}

static void ms_field_list_init(MsFieldList *self) {
  self->text_cache = ms_text_cache_new(GTK_WIDGET(self));
  self->rooms = g_array_new(FALSE, TRUE, sizeof(MsLineRoom));
  g_array_set_clear_func(self->rooms, (GDestroyNotify)clear_room);
  self->appearances_line = MS_NOT_SHOWN;
  self->appearances_stale = true;
  gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
  ms_theme_watch(GTK_WIDGET(self));
}

/* A panel hears of the cursor's moves, and not of the selection's. */
static void on_moved(MsFieldList *self) {
  MsView *view = ms_workspace_view(ms_field_list_workspace(self));

  if (self->form->n_selected != 1 || ms_view_n_selected_rows(view) != 1)
    ms_panel_invalidate(MS_PANEL(self), MS_STALE_OWN);
}

GtkWidget *ms_field_list_new(MsWorkspace *workspace, MsInspectorUse use) {
  MsFieldList *self = g_object_new(MS_TYPE_FIELD_LIST, "workspace", workspace, NULL);

  gtk_widget_set_layout_manager(GTK_WIDGET(self), NULL);
  self->use = use;
  self->form = new_form(self);
  ms_field_list_init_typing(self);
  ms_field_list_init_input(self);
  g_signal_connect_swapped(workspace, "moved", G_CALLBACK(on_moved), self);
  return GTK_WIDGET(self);
}
