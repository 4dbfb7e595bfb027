foreach name : ['cells', 'problems', 'edits', 'rename', 'incremental']
  core_tests += {'model-' + name: files(name + '.c')}
endforeach
