<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/monstersheet/Monstersheet/shell">
    <file preprocess="xml-stripblanks">welcome.ui</file>
    <file preprocess="xml-stripblanks">window.ui</file>
    <file>contrast-high.css</file>
    <file>contrast-usual.css</file>
    <file>style.css</file>
  </gresource>
  <gresource prefix="/io/github/monstersheet/Monstersheet/icons/scalable/apps">
    <file alias="io.github.monstersheet.Monstersheet.svg">../../data/icons/io.github.monstersheet.Monstersheet.svg</file>
  </gresource>
</gresources>
