/* A GtkListView keeps some 200 lines bound, and maps only those on screen. So each line starts as
 * an empty box of the right height, and gets its widgets and its words once it is mapped. */
#include "ui/widgets/long-list.h"

#include "ui/widgets/blank-list-model.h"
#include "ui/widgets/popups.h"
#include "ui/widgets/portrait.h"

#include <glib/gi18n.h>

/* How long to describe lines before letting a key or a frame through. */
enum { SLICE_MICROSECONDS = 4000 };

enum { PICTURE_SIDE = 22 };

typedef struct {
  MsLongList *list;
  GtkListItem *item;
  GtkWidget *box, *icon, *portrait, *title, *detail, *tick, *buttons;
  bool stale;
} Line;

struct _MsLongList {
  GtkWidget parent_instance;
  GtkWidget *owner;
  const MsLineSource *source;
  MsBlankListModel *counter;
  GtkSingleSelection *selection;
  GtkWidget *scroller, *view, *empty;
  GPtrArray *lines;
  guint idle;
};

G_DEFINE_FINAL_TYPE(MsLongList, ms_long_list, GTK_TYPE_WIDGET)

static void on_button_clicked(GtkWidget *button, Line *line) {
  guint number = 0;
  while ((button = gtk_widget_get_prev_sibling(button)))
    number++;
  line->list->source->press(line->list->owner, gtk_list_item_get_position(line->item), number);
}

static GtkWidget *new_label(void) {
  return g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                      "single-line-mode", TRUE, NULL);
}

static void build_line(Line *line) {
  bool two_lines = line->list->source->two_lines;
  line->icon = gtk_image_new();
  line->title = new_label();
  line->detail = new_label();
  GtkWidget *labels[] = {line->title, line->detail};
  for (guint i = 0; line->list->source->wraps && i < G_N_ELEMENTS(labels); i++)
    g_object_set(labels[i], "ellipsize", PANGO_ELLIPSIZE_NONE, "single-line-mode", FALSE, "wrap",
                 TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
  line->buttons = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  gtk_widget_set_css_classes(line->detail, (const char *[]){"dim-label", "caption", NULL});
  GtkWidget *words =
      g_object_new(GTK_TYPE_BOX, "orientation",
                   two_lines ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL, "spacing",
                   two_lines ? 0 : 12, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_set_hexpand(line->title, TRUE);
  gtk_box_append(GTK_BOX(words), line->title);
  gtk_box_append(GTK_BOX(words), line->detail);
  gtk_box_append(GTK_BOX(line->box), line->icon);
  gtk_box_append(GTK_BOX(line->box), words);
  gtk_box_append(GTK_BOX(line->box), line->buttons);
}

/* Buttons are reused, so that one with the focus keeps it. */
static void show_buttons(Line *line, GStrv labels) {
  GtkWidget *button = gtk_widget_get_first_child(line->buttons);
  for (; labels && *labels; labels++, button = gtk_widget_get_next_sibling(button)) {
    if (!button) {
      button = g_object_new(GTK_TYPE_BUTTON, "child", new_label(), "valign", GTK_ALIGN_CENTER,
                            "focus-on-click", FALSE, NULL);
      gtk_label_set_max_width_chars(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button))), 22);
      g_signal_connect(button, "clicked", G_CALLBACK(on_button_clicked), line);
      gtk_box_append(GTK_BOX(line->buttons), button);
    }
    gtk_label_set_label(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button))), *labels);
    ms_widget_set_tooltip(button, *labels);
    gtk_widget_set_visible(button, TRUE);
  }
  for (; button; button = gtk_widget_get_next_sibling(button)) {
    if (gtk_widget_is_focus(button))
      gtk_widget_grab_focus(gtk_widget_get_parent(line->box));
    gtk_widget_set_visible(button, FALSE);
  }
}

static void show_mark(Line *line, MsLineMark mark) {
  bool error = mark == MS_LINE_ERROR;
  gtk_widget_set_visible(line->icon, mark != MS_LINE_PLAIN);
  gtk_image_set_from_icon_name(GTK_IMAGE(line->icon),
                               error ? "dialog-error-symbolic" : "dialog-warning-symbolic");
  gtk_widget_set_css_classes(line->icon, (const char *[]){error ? "error" : "warning", NULL});
  gtk_accessible_update_property(GTK_ACCESSIBLE(line->icon), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 error ? _("Error") : _("Warning"), -1);
}

static void show_picture(Line *line, const MsListLine *words) {
  if (words->table && !line->portrait) {
    line->portrait = ms_portrait_new(PICTURE_SIDE);
    gtk_box_prepend(GTK_BOX(line->box), line->portrait);
  }
  if (words->table)
    ms_portrait_set(MS_PORTRAIT(line->portrait), words->table, words->row, NULL);
}

static void show_tick(Line *line, bool is_current) {
  if (is_current && !line->tick) {
    line->tick = gtk_image_new_from_icon_name("object-select-symbolic");
    gtk_accessible_update_property(GTK_ACCESSIBLE(line->tick), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Current choice"), -1);
    gtk_box_append(GTK_BOX(line->box), line->tick);
  }
  if (line->tick)
    gtk_widget_set_visible(line->tick, is_current);
}

static void describe_line(Line *line) {
  MsListLine words = {0};
  guint index = gtk_list_item_get_position(line->item);
  if (index != GTK_INVALID_LIST_POSITION)
    line->list->source->describe(line->list->owner, index, &words);
  if (!line->title)
    build_line(line);
  show_mark(line, words.mark);
  show_picture(line, &words);
  show_tick(line, words.is_current);
  gtk_label_set_label(GTK_LABEL(line->title), words.title ? words.title : "");
  gtk_label_set_label(GTK_LABEL(line->detail), words.detail ? words.detail : "");
  show_buttons(line, words.buttons);
  g_autofree char *whole = g_strjoin("\n", words.title, words.detail, NULL);
  ms_widget_set_tooltip(line->box,
                        line->list->source->two_lines && !line->list->source->wraps ? whole : NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(gtk_widget_get_parent(line->box)),
                                 GTK_ACCESSIBLE_PROPERTY_LABEL, whole, -1);
  gtk_widget_set_opacity(line->box, 1);
  line->stale = false;
  g_free(words.title);
  g_free(words.detail);
  g_strfreev(words.buttons);
}

static gboolean describe_lines(gpointer data) {
  MsLongList *self = data;
  gint64 deadline = g_get_monotonic_time() + SLICE_MICROSECONDS;
  for (guint i = 0; i < self->lines->len; i++) {
    Line *line = self->lines->pdata[i];
    if (!line->stale || !gtk_widget_get_mapped(line->box))
      continue;
    if (g_get_monotonic_time() > deadline)
      return G_SOURCE_CONTINUE;
    describe_line(line);
  }
  self->idle = 0;
  return G_SOURCE_REMOVE;
}

static void queue_describe(MsLongList *self) {
  if (!self->idle)
    self->idle = g_idle_add_full(GDK_PRIORITY_REDRAW, describe_lines, self, NULL);
}

static void on_setup(MsLongList *self, GtkListItem *item) {
  Line *line = g_new(Line, 1);
  *line = (Line){.list = self, .item = item, .box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 9)};
  g_object_set_data_full(G_OBJECT(line->box), "line", line, g_free);
  g_signal_connect_object(line->box, "map", G_CALLBACK(queue_describe), self, G_CONNECT_SWAPPED);
  gtk_list_item_set_child(item, line->box);
}

static Line *item_line(GtkListItem *item) {
  return g_object_get_data(G_OBJECT(gtk_list_item_get_child(item)), "line");
}

static void on_bind(MsLongList *self, GtkListItem *item) {
  Line *line = item_line(item);
  line->stale = true;
  gtk_widget_set_opacity(line->box, 0);
  g_ptr_array_add(self->lines, line);
  queue_describe(self);
}

static void on_unbind(MsLongList *self, GtkListItem *item) {
  g_ptr_array_remove(self->lines, item_line(item));
}

static void on_activate(MsLongList *self, guint index) {
  self->source->activate(self->owner, index);
}

/* The list's own single-click mode would move the selection with the pointer. */
static void on_released(MsLongList *self, int n_press, double x, double y) {
  GtkWidget *picked = gtk_widget_pick(self->view, x, y, GTK_PICK_DEFAULT);
  if (n_press > 1 || !picked || gtk_widget_get_ancestor(picked, GTK_TYPE_BUTTON))
    return;
  for (guint i = 0; i < self->lines->len; i++) {
    const Line *line = self->lines->pdata[i];
    GtkWidget *row = gtk_widget_get_parent(line->box);
    if (picked == row || gtk_widget_is_ancestor(picked, row)) {
      on_activate(self, gtk_list_item_get_position(line->item));
      return;
    }
  }
}

void ms_long_list_reload(MsLongList *self, guint length) {
  guint selected = ms_long_list_selected(self);
  ms_blank_list_model_set(self->counter, length);
  if (selected != GTK_INVALID_LIST_POSITION && selected >= length && length > 0)
    ms_long_list_select(self, length - 1);
  gtk_widget_set_visible(self->scroller, length > 0);
  gtk_widget_set_visible(self->empty, length == 0);
  for (guint i = 0; i < self->lines->len; i++)
    ((Line *)self->lines->pdata[i])->stale = true;
  queue_describe(self);
}

void ms_long_list_set_empty_text(MsLongList *self, const char *text) {
  gtk_label_set_label(GTK_LABEL(self->empty), text);
}

guint ms_long_list_selected(MsLongList *self) {
  return gtk_single_selection_get_selected(self->selection);
}

void ms_long_list_select(MsLongList *self, guint index) {
  gtk_single_selection_set_selected(self->selection, index);
  if (ms_long_list_selected(self) != GTK_INVALID_LIST_POSITION)
    gtk_widget_activate_action(self->view, "list.scroll-to-item", "u", index);
}

static gboolean ms_long_list_grab_focus(GtkWidget *widget) {
  MsLongList *self = MS_LONG_LIST(widget);
  guint selected = ms_long_list_selected(self);
  ms_long_list_select(self, selected == GTK_INVALID_LIST_POSITION ? 0 : selected);
  for (guint i = 0; i < self->lines->len; i++) {
    const Line *line = self->lines->pdata[i];
    if (gtk_list_item_get_position(line->item) == ms_long_list_selected(self))
      return gtk_widget_grab_focus(gtk_widget_get_parent(line->box));
  }
  return FALSE;
}

static void ms_long_list_dispose(GObject *object) {
  MsLongList *self = MS_LONG_LIST(object);
  if (self->scroller)
    gtk_list_view_set_model(GTK_LIST_VIEW(self->view), NULL);
  g_clear_pointer(&self->scroller, gtk_widget_unparent);
  g_clear_pointer(&self->empty, gtk_widget_unparent);
  g_clear_handle_id(&self->idle, g_source_remove);
  G_OBJECT_CLASS(ms_long_list_parent_class)->dispose(object);
}

static void ms_long_list_finalize(GObject *object) {
  g_ptr_array_unref(MS_LONG_LIST(object)->lines);
  G_OBJECT_CLASS(ms_long_list_parent_class)->finalize(object);
}

static void ms_long_list_class_init(MsLongListClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ms_long_list_dispose;
  G_OBJECT_CLASS(class)->finalize = ms_long_list_finalize;
  widget_class->grab_focus = ms_long_list_grab_focus;
  gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_css_name(widget_class, "longlist");
}

static void ms_long_list_init(MsLongList *self) {
  self->lines = g_ptr_array_new();
  self->counter = g_object_new(MS_TYPE_BLANK_LIST_MODEL, NULL);
  self->selection = gtk_single_selection_new(G_LIST_MODEL(self->counter));
  gtk_single_selection_set_autoselect(self->selection, FALSE);
  gtk_single_selection_set_can_unselect(self->selection, TRUE);

  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
  g_signal_connect_swapped(factory, "setup", G_CALLBACK(on_setup), self);
  g_signal_connect_swapped(factory, "bind", G_CALLBACK(on_bind), self);
  g_signal_connect_swapped(factory, "unbind", G_CALLBACK(on_unbind), self);
  self->view = gtk_list_view_new(GTK_SELECTION_MODEL(self->selection), factory);
  g_signal_connect_swapped(self->view, "activate", G_CALLBACK(on_activate), self);
  GtkGesture *click = gtk_gesture_click_new();
  g_signal_connect_swapped(click, "released", G_CALLBACK(on_released), self);
  gtk_widget_add_controller(self->view, GTK_EVENT_CONTROLLER(click));

  self->scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->view, "hscrollbar-policy",
                                GTK_POLICY_EXTERNAL, NULL);
  /* With "wrap" too, GTK finds it a natural width below its least in a tall panel, and warns. */
  self->empty = g_object_new(GTK_TYPE_LABEL, "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines", 2,
                             "ellipsize", PANGO_ELLIPSIZE_END, "justify", GTK_JUSTIFY_CENTER, NULL);
  gtk_widget_set_css_classes(self->empty, (const char *[]){"dim-label", "empty-text", NULL});
  gtk_widget_set_parent(self->scroller, GTK_WIDGET(self));
  gtk_widget_set_parent(self->empty, GTK_WIDGET(self));
}

GtkWidget *ms_long_list_new(GtkWidget *owner, const MsLineSource *source, const char *label) {
  MsLongList *self = g_object_new(MS_TYPE_LONG_LIST, "vexpand", TRUE, NULL);
  self->owner = owner;
  self->source = source;
  if (source->two_lines)
    gtk_widget_add_css_class(GTK_WIDGET(self), "two-lines");
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->view), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                 -1);
  return GTK_WIDGET(self);
}
