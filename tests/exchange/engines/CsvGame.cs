// Reads a table by CsvUtility's rules: the last character is cut, lines are split at every comma,
// and cells fill a class's fields in the order declared.
using System;
using System.Collections;
using System.Globalization;
using System.Linq;
using Monstersheet.Csv;

class CsvGame
{
    string[] header, cells;
    int at;

    string Take(string name)
    {
        if (header[at] != name)
            throw new ArgumentException("Expected " + name + " but found " + header[at]);
        return cells[at++];
    }

    object ReadClass(Type type)
    {
        object result = Activator.CreateInstance(type);
        foreach (var field in type.GetFields())
            field.SetValue(result, ReadField(field.FieldType, field.Name));
        return result;
    }

    object ReadField(Type type, string name)
    {
        string cell = Take(name);
        if (type == typeof(string[]))
            return cell.Split('+');
        if (type.IsEnum)
            return Enum.Parse(type, cell);
        if (type.IsPrimitive || type == typeof(string))
            return Convert.ChangeType(cell, type, CultureInfo.InvariantCulture);
        var items = new ArrayList();
        while (items.Count < header.Count(other => other == name) - 1)
        {
            items.Add(ReadClass(type.IsArray ? type.GetElementType() : type));
            Take(name);
        }
        return type.IsArray ? items.ToArray(type.GetElementType()) : items[0];
    }

    static T[] Load<T>(string path)
    {
        string text = System.IO.File.ReadAllText(path);
        var lines = text.Substring(0, text.Length - 1).Split('\n').Select(line => line.Split(',')).ToArray();
        return lines.Skip(1).Select(line => (T)new CsvGame { header = lines[0], cells = line }.ReadClass(typeof(T))).ToArray();
    }

    static void Main(string[] arguments)
    {
        foreach (var breed in Load<BreedsRow>(arguments[0] + "/breeds.csv"))
            Console.WriteLine(string.Join("|", breed._name, breed._parent, breed._hp, breed._color.g, breed._speed,
                string.Join(" ", breed._passives.Select(p => p._passiveType + ":" + string.Join("/", p._datas)))));
        Console.WriteLine(string.Join("|", Load<SlotsRow>(arguments[0] + "/slots.csv")[0]._count.Mean,
            Load<TransitionsRow>(arguments[0] + "/transitions.csv").Length > 0,
            Load<WallsRow>(arguments[0] + "/walls.csv").Length));
    }
}
