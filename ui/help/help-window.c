#include "ui/help/help-window.h"

#include "ui/help/markdown.h"
#include "ui/widgets/dialogs.h"

#include <adwaita.h>
#include <stdbool.h>

#define RESOURCES "/io/github/monstersheet/Monstersheet/help/"

#define MS_TYPE_HELP_WINDOW (ms_help_window_get_type())
G_DECLARE_FINAL_TYPE(MsHelpWindow, ms_help_window, MS, HELP_WINDOW, AdwWindow)

enum { PAGE_WIDTH = 900 };

struct _MsHelpWindow {
  AdwWindow parent_instance;
  GtkListBox *contents; /* each row is named after its page's file */
  GtkStack *pages;      /* those opened so far, likewise; each keeps its place */
  GPtrArray *history;   /* the rows of the pages that were left */
  GtkListBoxRow *shown;
  GtkWidget *heading; /* to scroll to, once it is laid out */
};

G_DEFINE_FINAL_TYPE(MsHelpWindow, ms_help_window, ADW_TYPE_WINDOW)

/* It lives as long as the program. */
static const char *read_resource(const char *name) {
  g_autofree char *path = g_strconcat(RESOURCES, name, NULL);
  g_autoptr(GBytes) bytes = g_resources_lookup_data(path, 0, NULL);
  return g_bytes_get_data(bytes, NULL);
}

static GtkWidget *find_child(GtkWidget *parent, const char *name) {
  GtkWidget *child = gtk_widget_get_first_child(parent);
  while (child && !g_str_equal(gtk_widget_get_name(child), name))
    child = gtk_widget_get_next_sibling(child);
  return child;
}

static GtkScrolledWindow *shown_page(MsHelpWindow *self) {
  return GTK_SCROLLED_WINDOW(gtk_stack_get_visible_child(self->pages));
}

static gboolean scroll_to_heading(GtkWidget *widget, GdkFrameClock *clock, gpointer data) {
  MsHelpWindow *self = MS_HELP_WINDOW(widget);
  GtkAllocation area = {0};
  if (!self->heading)
    return G_SOURCE_REMOVE;
  if (gtk_widget_get_height(self->heading) == 0)
    return G_SOURCE_CONTINUE;
  gtk_widget_get_allocation(self->heading, &area);
  gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(shown_page(self)), area.y);
  self->heading = NULL;
  return G_SOURCE_REMOVE;
}

static gboolean on_link(MsHelpWindow *self, const char *address) {
  g_auto(GStrv) parts = g_strsplit(address, "#", 2);
  GtkWidget *row =
      *parts[0] ? find_child(GTK_WIDGET(self->contents), parts[0]) : GTK_WIDGET(self->shown);
  if (!row)
    return FALSE;
  gtk_list_box_select_row(self->contents, GTK_LIST_BOX_ROW(row));
  GtkWidget *blocks = g_object_get_data(G_OBJECT(shown_page(self)), "ms-blocks");
  self->heading = parts[1] ? find_child(blocks, parts[1]) : gtk_widget_get_first_child(blocks);
  gtk_widget_add_tick_callback(GTK_WIDGET(self), scroll_to_heading, NULL, NULL);
  return TRUE;
}

static void add_page(MsHelpWindow *self, const char *name) {
  GtkWidget *blocks = ms_markdown_new(read_resource(name), G_CALLBACK(on_link), GTK_WIDGET(self));
  GtkWidget *clamp = g_object_new(ADW_TYPE_CLAMP, "maximum-size", PAGE_WIDTH,
                                  "tightening-threshold", PAGE_WIDTH, "child", blocks, NULL);
  GtkWidget *viewport =
      g_object_new(GTK_TYPE_VIEWPORT, "scroll-to-focus", FALSE, "child", clamp, NULL);
  GtkWidget *page = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", viewport, NULL);
  g_object_set_data(G_OBJECT(page), "ms-blocks", blocks);
  gtk_stack_add_named(self->pages, page, name);
}

static void on_row_selected(MsHelpWindow *self, GtkListBoxRow *row) {
  if (!row || row == self->shown)
    return;
  const char *name = gtk_widget_get_name(GTK_WIDGET(row));
  if (!gtk_stack_get_child_by_name(self->pages, name))
    add_page(self, name);
  /* Or the stack would hand the focus to the new page's first label, and select its text. */
  gtk_window_set_focus(GTK_WINDOW(self), GTK_WIDGET(row));
  gtk_stack_set_visible_child_name(self->pages, name);
  if (self->shown)
    g_ptr_array_add(self->history, self->shown);
  self->shown = row;
  self->heading = NULL;
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "help.back", self->history->len > 0);
}

static void go_back(GtkWidget *widget, const char *action, GVariant *parameter) {
  MsHelpWindow *self = MS_HELP_WINDOW(widget);
  GtkListBoxRow *row = g_ptr_array_steal_index(self->history, self->history->len - 1);
  self->shown = NULL;
  gtk_list_box_select_row(self->contents, row);
}

static void turn(GtkWidget *widget, const char *action, GVariant *parameter) {
  GtkAdjustment *place = gtk_scrolled_window_get_vadjustment(shown_page(MS_HELP_WINDOW(widget)));
  gtk_adjustment_set_value(place, gtk_adjustment_get_value(place) +
                                      g_variant_get_int32(parameter) *
                                          gtk_adjustment_get_page_increment(place));
}

/* The list of resources gives the pages' order, and each page's first line its title. */
static void list_pages(MsHelpWindow *self) {
  g_autoptr(GRegex) pattern = g_regex_new("alias=\"([^\"]+\\.md)\"", 0, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  for (g_regex_match(pattern, read_resource("help.gresource.xml"), 0, &match);
       g_match_info_matches(match); g_match_info_next(match, NULL)) {
    g_autofree char *name = g_match_info_fetch(match, 1);
    const char *line = read_resource(name) + strlen("# ");
    g_autofree char *title = g_strndup(line, strcspn(line, "\n"));
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "ellipsize",
                                    PANGO_ELLIPSIZE_END, NULL);
    gtk_list_box_append(self->contents,
                        g_object_new(GTK_TYPE_LIST_BOX_ROW, "name", name, "child", label, NULL));
  }
}

static void ms_help_window_finalize(GObject *object) {
  g_ptr_array_unref(MS_HELP_WINDOW(object)->history);
  G_OBJECT_CLASS(ms_help_window_parent_class)->finalize(object);
}

static void ms_help_window_class_init(MsHelpWindowClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = ms_help_window_finalize;
  gtk_widget_class_install_action(widget_class, "help.back", NULL, go_back);
  gtk_widget_class_install_action(widget_class, "help.turn", "i", turn);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource(widget_class, RESOURCES "help-window.ui");
  gtk_widget_class_bind_template_child(widget_class, MsHelpWindow, contents);
  gtk_widget_class_bind_template_child(widget_class, MsHelpWindow, pages);
  gtk_widget_class_bind_template_callback(widget_class, on_row_selected);
}

static void ms_help_window_init(MsHelpWindow *self) {
  self->history = g_ptr_array_new();
  gtk_widget_init_template(GTK_WIDGET(self));
  list_pages(self);
  gtk_list_box_select_row(self->contents, gtk_list_box_get_row_at_index(self->contents, 0));
}

void ms_help_present(GtkWindow *parent) {
  static GtkWindow *window;
  if (!window) {
    g_set_weak_pointer(&window, g_object_new(MS_TYPE_HELP_WINDOW, "transient-for", parent, NULL));
    ms_dialog_grow_with(window, GTK_WIDGET(parent));
  }
  gtk_window_present(window);
}
