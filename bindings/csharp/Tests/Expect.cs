using System;

namespace Graft.Tests
{
    internal static class Expect
    {
        public static void Equal<T>(T actual, T expected)
        {
            if (!Equals(actual, expected))
            {
                throw new InvalidOperationException($"expected <{expected}>, but got <{actual}>");
            }
        }

        public static void Contains(string text, string part) => Equal(text.Contains(part) ? part : text, part);

        public static T Throws<T>(Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T thrown)
            {
                return thrown;
            }
            throw new InvalidOperationException($"expected a {typeof(T).Name}");
        }
    }
}
