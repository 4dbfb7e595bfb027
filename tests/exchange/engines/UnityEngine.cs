// Stands in for the parts of Unity that the generated code uses. This JsonUtility is stricter than
// Unity's: it throws wherever Unity would leave a field at zero in silence.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;

namespace UnityEngine
{
    [Serializable] public struct Color { public float r, g, b, a; }
    [Serializable] public struct Color32 { public byte r, g, b, a; }
    public class TextAsset { public string text; }

    public static class Resources
    {
        public static T Load<T>(string path) where T : TextAsset, new()
        {
            return new T { text = System.IO.File.ReadAllText(path + ".json") };
        }
    }

    public static class JsonUtility
    {
        public static T FromJson<T>(string json)
        {
            var tokens = Regex.Matches(json, @"""(\\.|[^""\\])*""|[\[\]{}]|[^\s,:\[\]{}]+");
            return (T)Read(typeof(T), new Queue<string>(tokens.Cast<Match>().Select(m => m.Value)));
        }

        static void Require(bool condition, Type type)
        {
            if (!condition)
                throw new ArgumentException("This is no " + type);
        }

        static object Read(Type type, Queue<string> tokens)
        {
            string token = tokens.Dequeue();
            if (type.IsPrimitive)
                return Convert.ChangeType(token, type, CultureInfo.InvariantCulture);
            if (type == typeof(string))
            {
                Require(token[0] == '"', type);
                return Regex.Unescape(token.Substring(1, token.Length - 2));
            }
            if (type.IsArray)
            {
                Require(token == "[", type);
                var items = new System.Collections.ArrayList();
                while (tokens.Peek() != "]")
                    items.Add(Read(type.GetElementType(), tokens));
                tokens.Dequeue();
                return items.ToArray(type.GetElementType());
            }
            Require(token == "{" && type.IsSerializable, type);
            object result = Activator.CreateInstance(type);
            foreach (var unused in type.GetFields())
            {
                var field = type.GetField((string)Read(typeof(string), tokens));
                field.SetValue(result, Read(field.FieldType, tokens));
            }
            Require(tokens.Dequeue() == "}", type);
            return result;
        }
    }
}
