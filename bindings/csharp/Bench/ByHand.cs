namespace Graft.Bench;

/// <summary>The two trees as a programmer would write them with no library.</summary>
internal static class ByHand
{
    private static readonly int[] deepLengths = [0, 60, 30, 60];

    public static void Guard(Creature self)
    {
        int unreached = self.Running;
        bool Works(int tag, int length)
        {
            bool isStarting = unreached != tag;
            unreached = isStarting ? unreached : 0;
            self.Running = self.Work(tag, length, isStarting) ? tag : 0;
            return self.Running != 0;
        }
        bool TwoWorks(int tag, int first, int second) => (unreached != tag + 1 && Works(tag, first)) || Works(tag + 1, second);

        if (self.Flag(0) && !self.Flag(1))
        {
            TwoWorks(1, 15, 20);
        }
        else if (self.Flag(2))
        {
            bool shoots = unreached == 3 || (unreached != 4 && self.HasAmmo());
            if (shoots && !Works(3, 4))
            {
                self.Fire();
            }
            else if (!shoots && !Works(4, 15))
            {
                self.Refill();
            }
        }
        else if (self.Flag(3))
        {
            TwoWorks(5, 25, 10);
        }
        else if (self.Flag(4))
        {
            Works(7, 30);
        }
        else
        {
            if (unreached is not (9 or 10))
            {
                self.Step(8);
            }
            TwoWorks(9, 40, 15);
        }
        if (unreached != 0)
        {
            self.HaltWork(unreached);
        }
    }

    public static void Deep(Creature self)
    {
        bool isStarting = self.Running == 0;
        for (int odd = 1; isStarting && odd <= 9; odd += 2)
        {
            Pass(self, 11 * odd);
            Pass(self, (11 * odd) + 3);
            Miss(self, 11 * (odd + 1));
            Miss(self, (11 * (odd + 1)) + 3);
        }
        for (int tag = isStarting ? 1 : self.Running; tag < deepLengths.Length; ++tag, isStarting = true)
        {
            if (self.Work(tag, deepLengths[tag], isStarting))
            {
                self.Running = tag;
                return;
            }
        }
        for (int odd = 9; odd >= 1; odd -= 2)
        {
            Pass(self, (11 * odd) + 6);
            self.Step(odd);
        }
        self.Running = 0;
    }

    private static void Pass(Creature self, int tag)
    {
        bool isSet = self.Flag(tag % 5);
        self.Step(isSet ? tag : tag + 2);
        if (isSet)
        {
            self.Step(tag + 1);
        }
    }

    private static void Miss(Creature self, int tag)
    {
        self.Step(tag);
        if (!self.Flag(tag % 5))
        {
            self.Step(tag + 1);
        }
    }
}
