#include "ui/grid/picker.h"

#include "base/name.h"
#include "model/pictures.h"
#include "sheet/checklist.h"
#include "sheet/completion.h"
#include "ui/grid/cell-entry.h"
#include "ui/widgets/picture-file.h"
#include "ui/widgets/portrait.h"

#include <glib/gi18n.h>

struct _MsPicker {
  GtkPopover parent_instance;
  GtkFlowBox *chips;
  GtkWidget *search, *hint, *file_button;
  GtkListBox *list;
  GtkAdjustment *adjustment;
  MsWorkspace *workspace;
  const MsColumn *column;
  MsRow row;
  MsType type;
  GPtrArray *chosen, *listed; /* names */
  bool changed;
};

G_DEFINE_FINAL_TYPE(MsPicker, ms_picker, GTK_TYPE_POPOVER)

/* Offered ahead of the other colours, which are in alphabetical order. */
static const char *const PALETTE[] = {
    "crimson",    "tomato",    "orange", "gold",    "yellowgreen", "seagreen", "turquoise",
    "dodgerblue", "slateblue", "orchid", "hotpink", "sienna",      "silver",   "dimgray"};

static bool find(GPtrArray *names, const char *name, guint *index) {
  return g_ptr_array_find_with_equal_func(names, name, ms_name_equal, index);
}

static GtkWidget *new_label(const char *text) {
  return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                      PANGO_ELLIPSIZE_END, "max-width-chars", 28, NULL);
}

static GtkWidget *new_swatch(guint32 rgb) {
  g_autofree char *markup = g_strdup_printf("<span color='#%06x' alpha='100%%'>⬤</span>", rgb);

  return g_object_new(GTK_TYPE_LABEL, "label", markup, "use-markup", TRUE, NULL);
}

static void add_portrait(MsPicker *self, GtkBox *box, const char *name) {
  const MsTable *target = ms_column_target(self->column);
  bool is_image = ms_column_names_pictures(self->column);
  if (!is_image && !(target && ms_table_picture_column(target)))
    return;
  GtkWidget *portrait = ms_portrait_new(is_image ? 32 : 24);
  if (is_image)
    ms_portrait_set(MS_PORTRAIT(portrait), ms_column_table(self->column), self->row, name);
  else
    ms_portrait_set(MS_PORTRAIT(portrait), target, ms_table_find_row(target, name), NULL);
  gtk_box_append(box, portrait);
}

static GtkWidget *new_row(MsPicker *self, const char *name) {
  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
  bool chosen = find(self->chosen, name, NULL);
  guint32 rgb;

  if (self->type == MS_TYPE_LIST)
    gtk_box_append(box, g_object_new(GTK_TYPE_CHECK_BUTTON, "active", chosen, "can-target", FALSE,
                                     "focusable", FALSE, NULL));
  if (self->type == MS_TYPE_COLOR && ms_color_parse(name, &rgb))
    gtk_box_append(box, new_swatch(rgb));
  add_portrait(self, box, name);
  gtk_box_append(box, new_label(name));
  if (ms_column_names_pictures(self->column) && ms_creature_title(name) != name)
    gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "label", ms_creature_title(name),
                                     "css-classes", (const char *[]){"dim-label", NULL}, NULL));
  if (self->type != MS_TYPE_LIST && chosen)
    gtk_box_append(box, gtk_image_new_from_icon_name("object-select-symbolic"));
  return g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, "focusable", FALSE, NULL);
}

static void select_index(MsPicker *self, int index) {
  GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->list, index);
  graphene_rect_t bounds;

  if (!row)
    return;
  gtk_list_box_select_row(self->list, row);
  if (gtk_widget_compute_bounds(GTK_WIDGET(row), GTK_WIDGET(self->list), &bounds))
    gtk_adjustment_clamp_page(self->adjustment, bounds.origin.y,
                              bounds.origin.y + bounds.size.height);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->search), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 self->listed->pdata[index], -1);
}

static void list_name(MsPicker *self, const char *name) {
  if (!find(self->listed, name, NULL)) {
    g_ptr_array_add(self->listed, g_strdup(name));
    gtk_list_box_append(self->list, new_row(self, name));
  }
}

/* What the cell holds comes first. A list of free words and a colour also take what was typed. */
static void fill_list(MsPicker *self) {
  g_autofree char *word = ms_name_dup_clean(gtk_editable_get_text(GTK_EDITABLE(self->search)));
  g_autoptr(MsCompletion) completion =
      ms_completion_new(self->column, self->row, word, strlen(word));
  bool free_words = self->type == MS_TYPE_LIST && !ms_column_target(self->column) &&
                    !ms_column_choices(self->column);
  guint32 rgb;

  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->list, 0));)
    gtk_list_box_remove(self->list, GTK_WIDGET(row));
  g_ptr_array_set_size(self->listed, 0);
  for (guint i = 0; !*word && i < self->chosen->len; i++)
    list_name(self, self->chosen->pdata[i]);
  for (guint i = 0; self->type == MS_TYPE_COLOR && !*word && i < G_N_ELEMENTS(PALETTE); i++)
    list_name(self, PALETTE[i]);
  if (self->type == MS_TYPE_COLOR && ms_color_parse(word, &rgb))
    list_name(self, word);
  for (guint i = 0; *word != '=' && i < completion->offers->len; i++)
    list_name(self, g_array_index(completion->offers, MsOffer, i).label);
  if ((free_words && *word) ||
      (ms_column_names_pictures(self->column) && ms_is_picture_file_name(word)))
    list_name(self, word);
  gtk_label_set_text(GTK_LABEL(self->hint), self->listed->len == 0 ? _("Nothing to choose from")
                                                                   : _("Type to find the rest"));
  gtk_widget_set_visible(self->hint,
                         self->listed->len == 0 || completion->offers->len == MS_MAX_OFFERS);
  select_index(self, 0);
}

static void fill_chips(MsPicker *self) {
  for (GtkFlowBoxChild *chip; (chip = gtk_flow_box_get_child_at_index(self->chips, 0));)
    gtk_flow_box_remove(self->chips, GTK_WIDGET(chip));
  for (guint i = 0; i < self->chosen->len; i++) {
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);
    gtk_box_append(GTK_BOX(box), new_label(self->chosen->pdata[i]));
    gtk_box_append(GTK_BOX(box), gtk_image_new_from_icon_name("window-close-symbolic"));
    gtk_flow_box_insert(self->chips, box, -1);
  }
  gtk_widget_set_visible(GTK_WIDGET(self->chips),
                         self->type == MS_TYPE_LIST && self->chosen->len > 0);
}

static void toggle(MsPicker *self, const char *name) {
  guint index;
  bool checked = !find(self->chosen, name, &index);

  if (checked)
    g_ptr_array_add(self->chosen, g_strdup(name));
  else
    g_ptr_array_remove_index(self->chosen, index);
  self->changed = true;
  fill_chips(self);
  for (guint i = 0; i < self->listed->len; i++) {
    GtkWidget *box = gtk_list_box_row_get_child(gtk_list_box_get_row_at_index(self->list, (int)i));
    gtk_check_button_set_active(GTK_CHECK_BUTTON(gtk_widget_get_first_child(box)),
                                find(self->chosen, self->listed->pdata[i], NULL));
  }
}

static void row_activated(MsPicker *self, GtkListBoxRow *row) {
  g_autofree char *name = g_strdup(self->listed->pdata[gtk_list_box_row_get_index(row)]);

  if (self->type == MS_TYPE_LIST) {
    toggle(self, name);
    gtk_editable_set_text(GTK_EDITABLE(self->search), "");
  } else {
    gtk_popover_popdown(GTK_POPOVER(self));
    g_signal_emit_by_name(self, "picked", name);
  }
}

static void file_chosen(GtkWidget *widget, const char *const *paths) {
  MsDocument *document = ms_workspace_document(MS_PICKER(widget)->workspace);
  g_autofree char *text = ms_document_dup_picture_text(document, paths[0]);

  g_signal_emit_by_name(widget, "picked", text);
}

static void ask_for_file(MsPicker *self) {
  gtk_popover_popdown(GTK_POPOVER(self));
  ms_picture_choose(GTK_WIDGET(self), ms_workspace_project_path(self->workspace), file_chosen);
}

static void chip_activated(MsPicker *self, GtkFlowBoxChild *chip) {
  toggle(self, self->chosen->pdata[gtk_flow_box_child_get_index(chip)]);
}

static gboolean key_pressed(MsPicker *self, guint keyval, guint keycode, GdkModifierType state) {
  guint key = ms_plain_keyval(keyval);
  bool blank = !*gtk_editable_get_text(GTK_EDITABLE(self->search));

  if (ms_cell_entry_claim_key(MS_CELL_ENTRY(self->search), keyval, state) != MS_KEY_FREE)
    return FALSE;
  GtkListBoxRow *row = gtk_list_box_get_selected_row(self->list);
  if (key == GDK_KEY_Escape || key == GDK_KEY_Tab ||
      (key == GDK_KEY_Return && blank && self->changed))
    gtk_popover_popdown(GTK_POPOVER(self));
  else if (row && (key == GDK_KEY_Up || key == GDK_KEY_Down))
    select_index(self, gtk_list_box_row_get_index(row) + (key == GDK_KEY_Down ? 1 : -1));
  else if (row && (key == GDK_KEY_Return || (key == GDK_KEY_space && blank)))
    row_activated(self, row);
  else
    return FALSE;
  return TRUE;
}

static void closed(MsPicker *self) {
  if (!self->changed)
    return;
  self->changed = false;
  g_autofree char *text = ms_cell_dup_list_text(
      self->column, self->row, (const char *const *)self->chosen->pdata, self->chosen->len);
  g_signal_emit_by_name(self, "picked", text);
}

static void read_cell(MsPicker *self) {
  g_autoptr(MsPool) pool = ms_pool_new();
  MsValue value = ms_cell_value(self->column, self->row);
  MsSource source = ms_cell_source(self->column, self->row);

  /* A misspelt item must not cost the list its other items. */
  if (value.kind == MS_VALUE_ERROR && source.text && !source.formula)
    value = ms_type_parse(self->type, source.text, pool);
  for (guint i = 0; value.kind == MS_VALUE_LIST && i < value.list->length; i++)
    g_ptr_array_add(self->chosen, g_strdup(value.list->items[i]));
  if (ms_cell_value(self->column, self->row).kind == MS_VALUE_TEXT)
    g_ptr_array_add(self->chosen, g_strdup(value.text));
}

bool ms_picker_suits(const MsColumn *column) {
  MsType type = ms_column_spec(column)->type;

  return type == MS_TYPE_CHOICE || type == MS_TYPE_REF || type == MS_TYPE_LIST ||
         type == MS_TYPE_COLOR || ms_column_names_pictures(column);
}

GtkWidget *ms_picker_new(MsWorkspace *workspace, const MsColumn *column, MsRow row) {
  MsPicker *self = g_object_new(MS_TYPE_PICKER, NULL);

  self->workspace = workspace;
  self->column = column;
  self->row = row;
  self->type = ms_column_spec(column)->type;
  if (row != MS_NO_ROW)
    read_cell(self);
  gtk_widget_set_visible(self->file_button, ms_column_names_pictures(column));
  fill_chips(self);
  fill_list(self);
  return GTK_WIDGET(self);
}

static void ms_picker_init(MsPicker *self) {
  self->chosen = g_ptr_array_new_with_free_func(g_free);
  self->listed = g_ptr_array_new_with_free_func(g_free);
  g_type_ensure(MS_TYPE_CELL_ENTRY);
  gtk_widget_init_template(GTK_WIDGET(self));
}

static void ms_picker_finalize(GObject *object) {
  MsPicker *self = MS_PICKER(object);

  g_ptr_array_unref(self->chosen);
  g_ptr_array_unref(self->listed);
  G_OBJECT_CLASS(ms_picker_parent_class)->finalize(object);
}

static void ms_picker_class_init(MsPickerClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = ms_picker_finalize;
  g_signal_new("picked", MS_TYPE_PICKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
               G_TYPE_STRING);
  gtk_widget_class_set_template_from_resource(
      widget_class, "/io/github/monstersheet/Monstersheet/grid/picker.ui");
  gtk_widget_class_bind_template_child(widget_class, MsPicker, chips);
  gtk_widget_class_bind_template_child(widget_class, MsPicker, search);
  gtk_widget_class_bind_template_child(widget_class, MsPicker, hint);
  gtk_widget_class_bind_template_child(widget_class, MsPicker, file_button);
  gtk_widget_class_bind_template_child(widget_class, MsPicker, list);
  gtk_widget_class_bind_template_child(widget_class, MsPicker, adjustment);
  gtk_widget_class_bind_template_callback(widget_class, ask_for_file);
  gtk_widget_class_bind_template_callback(widget_class, chip_activated);
  gtk_widget_class_bind_template_callback(widget_class, closed);
  gtk_widget_class_bind_template_callback(widget_class, fill_list);
  gtk_widget_class_bind_template_callback(widget_class, key_pressed);
  gtk_widget_class_bind_template_callback(widget_class, row_activated);
}
