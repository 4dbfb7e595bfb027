#include "store/format.h"

#include <glib/gi18n.h>

bool ms_format_check_version(gint64 version, GError **error) {
  if (version > MS_FORMAT_VERSION)
    g_set_error(error, MS_ERROR, MS_ERROR_FORMAT,
                _("A newer Monstersheet saved this project, in format %lld. This one reads up to "
                  "format %d, so update it to open the project."),
                (long long)version, MS_FORMAT_VERSION);
  else if (version < 1)
    g_set_error_literal(error, MS_ERROR, MS_ERROR_FORMAT,
                        _("The format version is not a whole number from 1."));
  return version >= 1 && version <= MS_FORMAT_VERSION;
}

MsDeclaration ms_format_declaration(const MsColumn *column) {
  const MsColumnSpec *spec = ms_column_spec(column);
  return (MsDeclaration){
      {spec->name, ms_type_name(spec->type), spec->default_text, spec->min, spec->max, spec->of}};
}

static const char *field(const MsDeclaration *declaration, MsDeclared which) {
  const char *text = declaration->fields[which];
  return text && text[0] ? text : NULL;
}

MsColumn *ms_format_declare(MsEdit *edit, MsTable *table, const MsDeclaration *declaration) {
  const char *name = field(declaration, MS_DECLARED_NAME);
  MsColumnSpec spec = {.name = name ? name : "",
                       .type = MS_TYPE_TEXT,
                       .default_text = field(declaration, MS_DECLARED_DEFAULT),
                       .min = field(declaration, MS_DECLARED_MIN),
                       .max = field(declaration, MS_DECLARED_MAX),
                       .of = field(declaration, MS_DECLARED_OF)};
  const char *type = field(declaration, MS_DECLARED_TYPE);
  if (type && !ms_type_from_name(type, &spec.type)) {
    ms_edit_refuse(edit, MS_ERROR_FORMAT,
                   _("“%s” is not a type. The types are int, number, bool, text, choice, ref, "
                     "list, color, roll and band."),
                   type);
    return NULL;
  }
  return ms_edit_add_column(edit, table, &spec);
}

MsTable *ms_format_ensure_table(MsEdit *edit, const char *name) {
  MsTable *table = ms_document_find_table(ms_edit_document(edit), name);
  return table ? table : ms_edit_add_table(edit, name);
}

MsDocument *ms_format_finish_load(MsEdit *edit, bool filled, GError **error) {
  g_autoptr(MsDocument) document = ms_edit_document(edit);
  if (!filled) {
    ms_edit_cancel(edit);
    return NULL;
  }
  return ms_edit_commit(edit, error) ? g_steal_pointer(&document) : NULL;
}

bool ms_format_check_edit(const MsEdit *edit, GError **error) {
  const GError *cause = ms_edit_error(edit);
  if (cause)
    g_propagate_error(error, g_error_copy(cause));
  return !cause;
}
