<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/monstersheet/Monstersheet/sheet">
    <file preprocess="xml-stripblanks">formula-bar.ui</file>
    <file preprocess="xml-stripblanks">sheet-pane.ui</file>
    <file preprocess="xml-stripblanks">status-line.ui</file>
    <file>style.css</file>
  </gresource>
  <gresource prefix="/io/github/monstersheet/Monstersheet/icons/scalable/actions">
    <file>ms-family-symbolic.svg</file>
    <file>ms-filter-symbolic.svg</file>
  </gresource>
</gresources>
