/* The grid as a widget: its life, its scrolling, and following the workspace. */
#include "sheet/cell-look.h"
#include "ui/grid/grid-private.h"
#include "ui/widgets/menus.h"
#include "ui/widgets/theme.h"

G_DEFINE_FINAL_TYPE_WITH_CODE(MsGrid, ms_grid, GTK_TYPE_WIDGET,
                              G_IMPLEMENT_INTERFACE(GTK_TYPE_SCROLLABLE, NULL))

enum { PROP_HADJUSTMENT = 1, PROP_VADJUSTMENT, PROP_HSCROLL_POLICY, PROP_VSCROLL_POLICY };

void ms_grid_refresh(MsGrid *self) {
  gtk_widget_queue_draw(GTK_WIDGET(self));
  /* A resize, because allocating may show or hide a scroll bar, which the scroller must lay out. */
  if (!self->allocating)
    gtk_widget_queue_resize(GTK_WIDGET(self));
}

static MsScroll scroll_limits(MsGrid *self) {
  GdkRectangle area = ms_grid_scrolling_area(self);
  int width = self->gutter_width + g_array_index(self->lefts, int, self->lefts->len - 1);
  /* Half a row more lifts the blank line clear of the scroll bar. */
  double height = (ms_view_n_lines(self->view) + 1.5) * self->row_height;

  return (MsScroll){MAX(width - gtk_widget_get_width(GTK_WIDGET(self)), 0),
                    MAX(height - area.height, 0)};
}

void ms_grid_scroll_by(MsGrid *self, double x, double y) {
  MsScroll limits = scroll_limits(self);

  self->scroll->x = CLAMP(self->scroll->x + x, 0, limits.x);
  self->scroll->y = CLAMP(self->scroll->y + y, 0, limits.y);
  ms_grid_refresh(self);
}

/* How far to scroll so that a stretch lies within another, or at least its start does. */
static int distance_into(int start, int length, int room_start, int room_length) {
  return MIN(start - room_start, MAX(start + length - room_start - room_length, 0));
}

void ms_grid_scroll_to(MsGrid *self, MsSpot spot) {
  GdkRectangle area = ms_grid_scrolling_area(self), cell = ms_grid_cell_area(self, spot);
  double x = 0;

  if (spot.field >= self->pinned_end)
    x = MAX(self->gutter_width + ms_grid_left(self, spot.field + 1) -
                gtk_widget_get_width(GTK_WIDGET(self)) - self->scroll->x,
            0);
  else if (spot.field > 0 && spot.field < self->first_pinned)
    x = distance_into(cell.x, ms_grid_left(self, spot.field + 1) - ms_grid_left(self, spot.field),
                      area.x, area.width);
  ms_grid_scroll_by(self, x, distance_into(cell.y, cell.height, area.y, area.height));
}

GdkRectangle ms_grid_reveal_cell(MsGrid *self, MsSpot spot) {
  GtkWidget *widget = GTK_WIDGET(self);
  GdkRectangle whole = {0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget)};

  ms_grid_scroll_to(self, spot);
  GdkRectangle cell = ms_grid_cell_area(self, spot);
  return gdk_rectangle_intersect(&cell, &whole, &cell) ? cell : whole;
}

static void configure_adjustments(MsGrid *self) {
  GdkRectangle area = ms_grid_scrolling_area(self);
  MsScroll limits = scroll_limits(self);

  self->scroll->x = MIN(self->scroll->x, limits.x);
  self->scroll->y = MIN(self->scroll->y, limits.y);
  if (self->adjustments[GTK_ORIENTATION_HORIZONTAL])
    gtk_adjustment_configure(self->adjustments[GTK_ORIENTATION_HORIZONTAL], self->scroll->x, 0,
                             limits.x + area.width, 60, area.width, area.width);
  if (self->adjustments[GTK_ORIENTATION_VERTICAL])
    gtk_adjustment_configure(self->adjustments[GTK_ORIENTATION_VERTICAL], self->scroll->y, 0,
                             limits.y + area.height, self->row_height, area.height, area.height);
}

static void scrolled(MsGrid *self, GtkAdjustment *adjustment) {
  if (self->allocating)
    return;
  bool sideways = adjustment == self->adjustments[GTK_ORIENTATION_HORIZONTAL];
  *(sideways ? &self->scroll->x : &self->scroll->y) = gtk_adjustment_get_value(adjustment);
  ms_grid_refresh(self);
}

/* The entry grows to the right with its text, and stays in sight. */
static void place_entry(MsGrid *self, int width, int height) {
  GtkWidget *entry = GTK_WIDGET(self->entry);
  GdkRectangle area = ms_grid_cell_area(self, ms_view_cursor(self->view));
  int least_width, least_height;

  gtk_widget_measure(entry, GTK_ORIENTATION_HORIZONTAL, -1, &least_width, NULL, NULL, NULL);
  gtk_widget_measure(entry, GTK_ORIENTATION_VERTICAL, -1, &least_height, NULL, NULL, NULL);
  if (self->typing.active) {
    const char *text = gtk_editable_get_text(GTK_EDITABLE(entry));
    int wanted = ms_text_cache_width(self->text_cache, text, MS_FACE_PLAIN) + 2 * MS_BUTTON_WIDTH;
    area.width = MIN(MAX(area.width, wanted), width - self->gutter_width);
  }
  area.width = MAX(area.width + 1, least_width);
  area.height = MAX(area.height + 1, least_height);
  area.x = MAX(MIN(area.x - 1, width - area.width), self->gutter_width - 1);
  area.y = MAX(MIN(area.y - 1, height - area.height), self->header_height - 1);
  gtk_widget_size_allocate(entry, &area, -1);
}

static void ms_grid_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  MsGrid *self = MS_GRID(widget);

  self->allocating = true;
  self->measured = false;
  /* A panel that opens must not cover the cursor. */
  int bottom = ms_grid_line_y(self, ms_view_cursor(self->view).line + 1);
  bool covered = bottom > height && bottom <= self->last_height;
  self->last_height = height;
  if (self->reveal_pending || covered) {
    ms_grid_scroll_to(self, ms_view_cursor(self->view));
    /* The columns that this brings into sight may have to widen, which moves the cursor's. */
    self->measured = false;
    ms_grid_scroll_to(self, ms_view_cursor(self->view));
  }
  self->reveal_pending = false;
  configure_adjustments(self);
  place_entry(self, width, height);
  if (GTK_IS_POPOVER_MENU(self->popover))
    ms_menu_keep_in_window(GTK_POPOVER(self->popover));
  if (self->popover)
    gtk_popover_present(GTK_POPOVER(self->popover));
  ms_view_set_lines_on_screen(self->view, ms_grid_line_at(self, self->header_height),
                              ms_grid_lines_per_page(self) + 2);
  self->allocating = false;
}

static void announce_cursor(MsGrid *self) {
  g_autofree char *words = ms_view_dup_announcement(self->view);

  if (g_strcmp0(words, self->announced) == 0)
    return;
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->entry), GTK_ACCESSIBLE_PROPERTY_LABEL, words,
                                 -1);
  g_free(self->announced);
  self->announced = g_steal_pointer(&words);
}

static void view_changed(MsGrid *self) {
  self->measured = false;
  if (ms_table_exists(ms_view_table(self->view)))
    announce_cursor(self);
  ms_grid_refresh(self);
}

static void follow_workspace(MsGrid *self) {
  MsView *view = ms_workspace_view(self->workspace);

  if (view != self->view) {
    if (self->view)
      g_signal_handlers_disconnect_by_func(self->view, view_changed, self);
    self->view = view;
    self->scroll = ms_workspace_scroll(self->workspace, view);
    self->hover.part = MS_PART_NOTHING;
    self->drag.kind = MS_DRAG_NONE;
    g_clear_pointer(&self->before_drop, ms_mark_free);
    g_signal_connect_object(view, "changed", G_CALLBACK(view_changed), self, G_CONNECT_SWAPPED);
  }
  self->tab_run.field = NULL;
  view_changed(self);
}

static void reveal(MsGrid *self, gboolean focus) {
  /* A row that is far away is shown with its surroundings. */
  if (gtk_widget_get_mapped(GTK_WIDGET(self)) && gtk_widget_get_height(GTK_WIDGET(self)) > 0) {
    GdkRectangle area = ms_grid_scrolling_area(self);
    int y = ms_grid_line_y(self, ms_view_cursor(self->view).line) - area.y;
    if (y < -2 * self->row_height || y > area.height + self->row_height)
      ms_grid_scroll_by(self, 0, y - area.height / 3.0);
  }
  self->reveal_pending = true;
  ms_grid_refresh(self);
  if (focus)
    gtk_widget_grab_focus(GTK_WIDGET(self));
}

void ms_grid_show_popover(MsGrid *self, GtkWidget *popover, GdkRectangle at) {
  g_clear_pointer(&self->popover, gtk_widget_unparent);
  self->popover = popover;
  gtk_widget_set_parent(popover, GTK_WIDGET(self));
  gtk_popover_set_has_arrow(GTK_POPOVER(popover), FALSE);
  gtk_popover_set_pointing_to(GTK_POPOVER(popover), &at);
  gtk_widget_set_halign(popover, GTK_ALIGN_START);
  g_signal_connect_object(popover, "closed", G_CALLBACK(gtk_widget_grab_focus), self,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  gtk_popover_popup(GTK_POPOVER(popover));
}

GtkWidget *ms_grid_new(MsWorkspace *workspace) {
  MsGrid *self = g_object_new(MS_TYPE_GRID, NULL);

  self->workspace = g_object_ref(workspace);
  ms_grid_init_typing(self);
  ms_grid_init_keys(self);
  ms_grid_init_pointer(self);
  ms_grid_init_hover(self);
  ms_grid_init_drop(self);
  follow_workspace(self);
  GtkEventController *focus = gtk_event_controller_focus_new();
  g_signal_connect_object(focus, "enter", G_CALLBACK(ms_workspace_make_active), workspace,
                          G_CONNECT_SWAPPED);
  gtk_widget_add_controller(GTK_WIDGET(self), focus);
  g_signal_connect_object(workspace, "moved", G_CALLBACK(follow_workspace), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(workspace, "reveal", G_CALLBACK(reveal), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(ms_workspace_document(workspace), "findings-changed",
                          G_CALLBACK(view_changed), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}

static void ms_grid_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  MsGrid *self = MS_GRID(widget);

  ms_grid_paint(self, snapshot);
  gtk_widget_snapshot_child(widget, GTK_WIDGET(self->entry), snapshot);
}

static gboolean ms_grid_grab_focus(GtkWidget *widget) {
  return gtk_entry_grab_focus_without_selecting(GTK_ENTRY(MS_GRID(widget)->entry));
}

static void ms_grid_measure_widget(GtkWidget *widget, GtkOrientation orientation, int for_size,
                                   int *minimum, int *natural, int *minimum_baseline,
                                   int *natural_baseline) {
  *minimum = *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? 200 : 80;
}

static void set_adjustment(MsGrid *self, GtkOrientation orientation, GtkAdjustment *adjustment) {
  if (self->adjustments[orientation])
    g_signal_handlers_disconnect_by_func(self->adjustments[orientation], scrolled, self);
  g_clear_object(&self->adjustments[orientation]);
  if (!adjustment)
    return;
  self->adjustments[orientation] = g_object_ref_sink(adjustment);
  g_signal_connect_swapped(adjustment, "value-changed", G_CALLBACK(scrolled), self);
}

static void ms_grid_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec) {
  MsGrid *self = MS_GRID(object);

  if (id <= PROP_VADJUSTMENT)
    set_adjustment(self, id - PROP_HADJUSTMENT, g_value_get_object(value));
  else
    self->scroll_policies[id - PROP_HSCROLL_POLICY] = g_value_get_enum(value);
}

static void ms_grid_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  MsGrid *self = MS_GRID(object);

  if (id <= PROP_VADJUSTMENT)
    g_value_set_object(value, self->adjustments[id - PROP_HADJUSTMENT]);
  else
    g_value_set_enum(value, (int)self->scroll_policies[id - PROP_HSCROLL_POLICY]);
}

static void ms_grid_init(MsGrid *self) {
  self->text_cache = ms_text_cache_new(GTK_WIDGET(self));
  self->lefts = g_array_new(FALSE, FALSE, sizeof(int));
  self->fitted = g_hash_table_new(NULL, NULL);
  gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
  ms_theme_watch(GTK_WIDGET(self));
}

static void ms_grid_dispose(GObject *object) {
  MsGrid *self = MS_GRID(object);

  self->typing.active = false;
  set_adjustment(self, GTK_ORIENTATION_HORIZONTAL, NULL);
  set_adjustment(self, GTK_ORIENTATION_VERTICAL, NULL);
  g_clear_pointer(&self->popover, gtk_widget_unparent);
  if (self->entry)
    gtk_widget_unparent(GTK_WIDGET(g_steal_pointer(&self->entry)));
  G_OBJECT_CLASS(ms_grid_parent_class)->dispose(object);
}

static void ms_grid_finalize(GObject *object) {
  MsGrid *self = MS_GRID(object);

  ms_text_cache_free(self->text_cache);
  g_array_unref(self->lefts);
  g_hash_table_unref(self->fitted);
  g_free(self->announced);
  g_free(self->typing.untouched);
  g_free(self->scrub.text);
  g_clear_pointer(&self->before_drop, ms_mark_free);
  g_clear_object(&self->workspace);
  G_OBJECT_CLASS(ms_grid_parent_class)->finalize(object);
}

static void ms_grid_class_init(MsGridClass *class) {
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  object_class->set_property = ms_grid_set_property;
  object_class->get_property = ms_grid_get_property;
  object_class->dispose = ms_grid_dispose;
  object_class->finalize = ms_grid_finalize;
  widget_class->measure = ms_grid_measure_widget;
  widget_class->size_allocate = ms_grid_size_allocate;
  widget_class->snapshot = ms_grid_snapshot;
  widget_class->grab_focus = ms_grid_grab_focus;
  g_object_class_override_property(object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property(object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property(object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property(object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
  g_signal_new("typed", MS_TYPE_GRID, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
               G_TYPE_STRING);
  ms_grid_install_actions(widget_class);
  ms_grid_install_shortcuts(widget_class);
  gtk_widget_class_set_css_name(widget_class, "sheetgrid");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}
