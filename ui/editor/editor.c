#include "ui/editor/editor-private.h"
#include "ui/editor/sim-pane.h"
#include "ui/inspector/inspector.h"
#include "ui/panels/sidebar.h"
#include "ui/report/results-button.h"
#include "ui/sheet/sheet-pane.h"
#include "ui/widgets/split.h"

/* In a narrower window, the form takes the place of the fight. */
enum { WIDTH_FOR_FORM_AND_FIGHT = 1600 };

static const double FORM_SHARE = 0.38;
static const double SIMULATION_SHARE = 0.34;

typedef enum {
  PROP_SHOW_TABLES = 1,
  PROP_SHOW_SIMULATION,
  PROP_SHOW_PANELS,
  PROP_SHOW_FORM,
  PROP_FORM_WIDTH,
  PROP_SIMULATION_WIDTH,
  PROP_PANELS_HEIGHT,
  N_PROPERTIES,
} Property;

static GParamSpec *properties[N_PROPERTIES];

G_DEFINE_FINAL_TYPE(MsEditor, ms_editor, GTK_TYPE_WIDGET)

static bool simulation_fills_window(MsEditor *self) {
  gboolean expanded = FALSE;
  g_object_get(self->simulation, "expanded", &expanded, NULL);
  return expanded;
}

void ms_editor_show_sheet(MsEditor *self) {
  if (simulation_fills_window(self))
    g_object_set(self->simulation, "expanded", FALSE, NULL);
}

/* Hands the focus to `heir` first, or the keyboard would be left with nothing. */
static void hide_pane(GtkWidget *pane, GtkWidget *heir) {
  if (gtk_widget_get_focus_child(pane) && !gtk_widget_grab_focus(heir))
    gtk_widget_child_focus(heir, GTK_DIR_TAB_FORWARD);
  gtk_widget_set_visible(pane, FALSE);
}

/* A table of one row is a form already. */
static bool shows_form(MsEditor *self) {
  return self->show_form && !ms_table_has_one_row(ms_workspace_cursor(self->workspace).table);
}

bool ms_editor_form_hides_simulation(MsEditor *self) {
  return shows_form(self) && !self->wide && !simulation_fills_window(self);
}

static void show_panes(MsEditor *self) {
  bool alone = simulation_fills_window(self);
  const struct {
    GtkWidget *pane;
    bool shown;
  } panes[] = {
      {self->form_split, !alone},
      {self->form, shows_form(self)},
      {self->sidebar, self->show_tables && !alone},
      {self->simulation, self->show_simulation && !ms_editor_form_hides_simulation(self)},
  };
  if (alone || (gtk_widget_get_focus_child(self->form) && !shows_form(self)))
    ms_workspace_finish_typing(self->workspace);
  for (guint i = 0; i < G_N_ELEMENTS(panes); i++) {
    if (panes[i].shown)
      gtk_widget_set_visible(panes[i].pane, TRUE);
    else
      hide_pane(panes[i].pane, alone ? self->simulation : self->sheet);
  }
  if (self->actions)
    ms_editor_update_toggles(self);
}

static void on_moved(MsEditor *self) {
  if (shows_form(self) != gtk_widget_get_visible(self->form))
    show_panes(self);
}

static gboolean follow_width(gpointer data) {
  MsEditor *self = data;
  self->width_idle = 0;
  /* In the fight's place the form is as wide, so that the button that opened it stays put. */
  ms_split_set_share(MS_SPLIT(self->form_split), self->wide ? FORM_SHARE : SIMULATION_SHARE);
  show_panes(self);
  return G_SOURCE_REMOVE;
}

static void ms_editor_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                              int *minimum, int *natural, int *minimum_baseline,
                              int *natural_baseline) {
  gtk_widget_measure(MS_EDITOR(widget)->overlay, orientation, -1, minimum, natural, NULL, NULL);
}

/* Panes cannot be shown or hidden while they are being laid out. */
static void ms_editor_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  MsEditor *self = MS_EDITOR(widget);
  bool wide = width >= WIDTH_FOR_FORM_AND_FIGHT;
  if (wide != self->wide && !self->width_idle)
    self->width_idle = g_idle_add_full(G_PRIORITY_HIGH_IDLE, follow_width, self, NULL);
  self->wide = wide;
  gtk_widget_allocate(self->overlay, width, height, baseline, NULL);
}

static void fit_dock(MsEditor *self) {
  double share = 0;
  g_object_get(self->dock, "share", &share, NULL);
  ms_split_set_share(MS_SPLIT(self->sheet_split), share);
}

static void on_dock_opened(MsEditor *self) {
  g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_SHOW_PANELS]);
}

static void on_split_dragged(MsEditor *self, GParamSpec *spec, GtkWidget *split) {
  g_object_notify_by_pspec(G_OBJECT(self),
                           properties[split == self->sheet_split  ? PROP_PANELS_HEIGHT
                                      : split == self->form_split ? PROP_FORM_WIDTH
                                                                  : PROP_SIMULATION_WIDTH]);
}

static void ms_editor_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  MsEditor *self = MS_EDITOR(object);
  switch ((Property)id) {
  case PROP_SHOW_TABLES:
    g_value_set_boolean(value, self->show_tables);
    break;
  case PROP_SHOW_SIMULATION:
    g_value_set_boolean(value, self->show_simulation);
    break;
  case PROP_SHOW_FORM:
    g_value_set_boolean(value, self->show_form);
    break;
  case PROP_FORM_WIDTH:
    g_object_get_property(G_OBJECT(self->form_split), "end-size", value);
    break;
  case PROP_SHOW_PANELS:
    g_object_get_property(G_OBJECT(self->dock), "open", value);
    break;
  case PROP_SIMULATION_WIDTH:
    g_object_get_property(G_OBJECT(self->simulation_split), "end-size", value);
    break;
  case PROP_PANELS_HEIGHT:
    g_object_get_property(G_OBJECT(self->sheet_split), "end-size", value);
    break;
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID(object, id, spec);
  }
}

static void ms_editor_set_property(GObject *object, guint id, const GValue *value,
                                   GParamSpec *spec) {
  MsEditor *self = MS_EDITOR(object);
  switch ((Property)id) {
  case PROP_SHOW_TABLES:
    self->show_tables = g_value_get_boolean(value);
    show_panes(self);
    break;
  case PROP_SHOW_SIMULATION:
    if (!g_value_get_boolean(value))
      ms_editor_show_sheet(self);
    self->show_simulation = g_value_get_boolean(value);
    show_panes(self);
    break;
  case PROP_SHOW_FORM:
    if (g_value_get_boolean(value))
      ms_editor_show_sheet(self);
    self->show_form = g_value_get_boolean(value);
    show_panes(self);
    break;
  case PROP_FORM_WIDTH:
    g_object_set_property(G_OBJECT(self->form_split), "end-size", value);
    break;
  case PROP_SHOW_PANELS:
    g_object_set_property(G_OBJECT(self->dock), "open", value);
    break;
  case PROP_SIMULATION_WIDTH:
    g_object_set_property(G_OBJECT(self->simulation_split), "end-size", value);
    break;
  case PROP_PANELS_HEIGHT:
    g_object_set_property(G_OBJECT(self->sheet_split), "end-size", value);
    break;
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID(object, id, spec);
  }
}

static gboolean ms_editor_grab_focus(GtkWidget *widget) {
  MsEditor *self = MS_EDITOR(widget);
  ms_editor_show_sheet(self);
  return gtk_widget_grab_focus(self->sheet);
}

static void ms_editor_dispose(GObject *object) {
  MsEditor *self = MS_EDITOR(object);
  g_clear_handle_id(&self->width_idle, g_source_remove);
  g_clear_pointer(&self->overlay, gtk_widget_unparent);
  g_clear_object(&self->actions);
  g_clear_object(&self->workspace);
  G_OBJECT_CLASS(ms_editor_parent_class)->dispose(object);
}

static void ms_editor_class_init(MsEditorClass *class) {
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  object_class->get_property = ms_editor_get_property;
  object_class->set_property = ms_editor_set_property;
  object_class->dispose = ms_editor_dispose;
  widget_class->measure = ms_editor_measure;
  widget_class->size_allocate = ms_editor_size_allocate;
  widget_class->grab_focus = ms_editor_grab_focus;
  GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;
  properties[PROP_SHOW_TABLES] = g_param_spec_boolean("show-tables", NULL, NULL, TRUE, flags);
  properties[PROP_SHOW_SIMULATION] =
      g_param_spec_boolean("show-simulation", NULL, NULL, TRUE, flags);
  properties[PROP_SHOW_PANELS] = g_param_spec_boolean("show-panels", NULL, NULL, TRUE, flags);
  properties[PROP_SHOW_FORM] = g_param_spec_boolean("show-form", NULL, NULL, FALSE, flags);
  properties[PROP_FORM_WIDTH] = g_param_spec_int("form-width", NULL, NULL, 0, G_MAXINT, 0, flags);
  properties[PROP_SIMULATION_WIDTH] =
      g_param_spec_int("simulation-width", NULL, NULL, 0, G_MAXINT, 0, flags);
  properties[PROP_PANELS_HEIGHT] =
      g_param_spec_int("panels-height", NULL, NULL, 0, G_MAXINT, 0, flags);
  g_object_class_install_properties(object_class, N_PROPERTIES, properties);
  gtk_widget_class_set_css_name(widget_class, "editor");
}

static void ms_editor_init(MsEditor *self) {
  self->show_tables = true;
  self->show_simulation = true;
}

static void add_panes(MsEditor *self) {
  self->sidebar = ms_sidebar_new(self->workspace);
  self->sheet = ms_sheet_pane_new(self->workspace);
  ms_sheet_pane_add_tool(MS_SHEET_PANE(self->sheet), ms_results_button_new(self->workspace));
  self->dock = MS_DOCK(ms_dock_new(self->workspace));
  self->simulation = ms_sim_pane_new(self->workspace);
  self->go_to = MS_GO_TO(ms_go_to_new(self->workspace));
  self->sheet_split =
      ms_split_new(GTK_ORIENTATION_VERTICAL, self->sheet, GTK_WIDGET(self->dock), 0);
  self->form = ms_inspector_new(self->workspace, MS_INSPECTOR_BESIDE_SHEET);
  gtk_widget_set_visible(self->form, FALSE);
  self->form_split =
      ms_split_new(GTK_ORIENTATION_HORIZONTAL, self->sheet_split, self->form, SIMULATION_SHARE);
  self->simulation_split = ms_split_new(GTK_ORIENTATION_HORIZONTAL, self->form_split,
                                        self->simulation, SIMULATION_SHARE);

  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  gtk_box_append(GTK_BOX(box), self->sidebar);
  gtk_box_append(GTK_BOX(box), self->simulation_split);
  self->overlay = g_object_new(GTK_TYPE_OVERLAY, "child", box, NULL);
  gtk_overlay_add_overlay(GTK_OVERLAY(self->overlay), GTK_WIDGET(self->go_to));
  gtk_widget_set_parent(self->overlay, GTK_WIDGET(self));
}

GtkWidget *ms_editor_new(MsWorkspace *workspace) {
  MsEditor *self = g_object_new(MS_TYPE_EDITOR, NULL);
  self->workspace = g_object_ref(workspace);
  /* Before the sheet connects, so that it is on screen by the time that it takes the focus. */
  g_signal_connect_object(workspace, "reveal", G_CALLBACK(ms_editor_show_sheet), self,
                          G_CONNECT_SWAPPED);
  add_panes(self);
  g_signal_connect_object(self->simulation, "notify::expanded", G_CALLBACK(show_panes), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->dock, "notify::open", G_CALLBACK(on_dock_opened), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->sheet_split, "notify::end-size", G_CALLBACK(on_split_dragged), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->simulation_split, "notify::end-size", G_CALLBACK(on_split_dragged),
                          self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->form_split, "notify::end-size", G_CALLBACK(on_split_dragged), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(workspace, "moved", G_CALLBACK(on_moved), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->dock, "notify::share", G_CALLBACK(fit_dock), self,
                          G_CONNECT_SWAPPED);
  fit_dock(self);
  ms_editor_add_actions(self);
  return GTK_WIDGET(self);
}

GActionGroup *ms_editor_actions(MsEditor *self) {
  return G_ACTION_GROUP(self->actions);
}
