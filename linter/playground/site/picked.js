// What the visitor picked, as a list of files and folders. Each is {name, files}, and a file is {name, data}.
"use strict";

const promised = (start) => new Promise(start);
const single = (file) => ({ name: file.name, files: [{ name: file.name, data: file }] });

function fromChooser([...files]) {
  if (!files[0]?.webkitRelativePath) return files.map(single);
  const [name] = files[0].webkitRelativePath.split("/");
  return [{ name, files: files.map((file) => ({ name: file.webkitRelativePath, data: file })) }];
}

function fromDrop(items) {
  return Promise.all(
    items.map(async (item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? { name: entry.name, files: await filesUnder(entry, entry.name) } : single(item.getAsFile());
    }),
  );
}

async function filesUnder(entry, name) {
  if (entry.isFile) return [{ name, data: await promised(entry.file.bind(entry)) }];
  const reader = entry.createReader();
  const found = [];
  for (let batch; (batch = await promised(reader.readEntries.bind(reader))).length; ) {
    found.push(...(await Promise.all(batch.map((child) => filesUnder(child, `${name}/${child.name}`)))));
  }
  return found.flat();
}

// A browser does not say where a file lies, so two may have one name. The second becomes "(2)/events.jsonl".
function keptApart(choice) {
  const picked = { paths: [], files: [], notes: [] };
  for (const { name, files } of choice.filter((one) => one.files.length)) {
    let folder = "";
    for (let number = 2; picked.paths.includes(folder + name); number++) folder = `(${number})/`;
    if (folder) picked.notes.push(`More than one is called ${name}. One is shown as ${folder}${name}.`);
    picked.paths.push(folder + name);
    for (const file of files) picked.files.push({ ...file, name: folder + file.name });
  }
  return picked;
}
