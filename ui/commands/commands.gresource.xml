<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/monstersheet/Monstersheet/commands">
    <file preprocess="xml-stripblanks">adjust-bar.ui</file>
    <file preprocess="xml-stripblanks">find-bar.ui</file>
    <file preprocess="xml-stripblanks">menu.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
