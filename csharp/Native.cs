// The declarations of <skua/skua.h> that the binding uses, and the rules for handles and errors.

using System;
using System.Runtime.InteropServices;

namespace Skua
{
    /// A mistake in a file, a name or an option. The line is 0 if it is in no file.
    public sealed class SkuaException : Exception
    {
        public readonly string File;
        public readonly int Line, Column;

        internal SkuaException() : base(Native.Text(Native.skua_last_error()))
        {
            Native.skua_last_error_place(out IntPtr file, out UIntPtr line, out UIntPtr column);
            File = Native.Text(file);
            Line = (int)line;
            Column = (int)column;
        }
    }

    /// Something that the library owns. Dispose frees it at once, and the collector does otherwise.
    public abstract class Handle : SafeHandle
    {
        internal Handle() : base(IntPtr.Zero, true) { }
        public override bool IsInvalid => handle == IntPtr.Zero;
        protected abstract void Free();

        protected sealed override bool ReleaseHandle()
        {
            Free();
            return true;
        }

        internal void Take(int code, IntPtr made)
        {
            Native.Check(code);
            SetHandle(made);
        }
    }

    static class Native
    {
        // iOS links its plug-ins into the program.
#if UNITY_IOS && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "skua";
#endif
        const UnmanagedType Utf8 = UnmanagedType.LPUTF8Str;

        public static void Check(int code)
        {
            if (code != 0) throw new SkuaException();
        }

        public static string Text(IntPtr text) => text == IntPtr.Zero ? null : Marshal.PtrToStringUTF8(text);
        public static double? Number(double value) => double.IsNaN(value) ? (double?)null : value;

        public static T[] List<T>(IntPtr first, UIntPtr count) where T : struct
        {
            var items = new T[(int)count];
            for (int i = 0; i < items.Length; ++i) items[i] = Marshal.PtrToStructure<T>(first + i * Marshal.SizeOf<T>());
            return items;
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public delegate int External(IntPtr context, IntPtr arguments, UIntPtr count, out double value);

#pragma warning disable 649 // The library fills in or reads these fields.
        public struct Options
        {
            public int Search, Optimal;
            public double TimeLimitS;
            public ulong MemoryLimitBytes;
            public double TimeStep;
            public IntPtr Heuristic, Context;
        }

        public struct Step
        {
            public IntPtr Action;
            public UIntPtr Count;
            public IntPtr Arguments, GameObjects;
            public double Time, Duration;
        }

        public struct SolveOptions
        {
            public int Search, Aim;
            public IntPtr HeuristicName;
            public int Discrete;
            public double Delta, Epsilon, Horizon;
            public int Refinements;
            public uint Threads;
            public double TimeLimitS;
            public ulong MemoryLimitBytes;
            public IntPtr Heuristic, OnPlan, Context;
        }

        public struct NamedNumber { public IntPtr Name; public double Value; }
        public struct Summary { public Outcome Status; public int IsOptimal; public UIntPtr Steps; public double Metric, EndTime; public UIntPtr Expanded; public IntPtr Text; }
        public struct TimedStep { public double Time; public IntPtr Action; public double Duration; }
        public struct Verdict { public int Valid; public double Time, Metric; public IntPtr Reason; }
#pragma warning restore 649

        [DllImport(Library)] public static extern IntPtr skua_last_error();
        [DllImport(Library)] public static extern void skua_last_error_place(out IntPtr file, out UIntPtr line, out UIntPtr column);

        [DllImport(Library)] public static extern int skua_domain_from_text([MarshalAs(Utf8)] string pddl, out IntPtr domain);
        [DllImport(Library)] public static extern void skua_domain_free(IntPtr domain);

        [DllImport(Library)] public static extern int skua_world_new(Domain domain, out IntPtr world);
        [DllImport(Library)] public static extern void skua_world_free(IntPtr world);
        [DllImport(Library)] public static extern int skua_world_add(World world, [MarshalAs(Utf8)] string name, [MarshalAs(Utf8)] string tags, IntPtr gameObject, out uint id);
        [DllImport(Library)] public static extern int skua_world_find(World world, [MarshalAs(Utf8)] string name, out uint id);
        [DllImport(Library)] public static extern int skua_world_set(World world, [MarshalAs(Utf8)] string predicate, uint[] arguments, UIntPtr count, int truth);
        [DllImport(Library)] public static extern int skua_world_clear(World world, [MarshalAs(Utf8)] string predicate);
        [DllImport(Library)] public static extern int skua_world_assign(World world, [MarshalAs(Utf8)] string function, uint[] arguments, UIntPtr count, double value);
        [DllImport(Library)] public static extern int skua_world_may_change(World world, [MarshalAs(Utf8)] string name);
        [DllImport(Library)] public static extern int skua_world_define(World world, [MarshalAs(Utf8)] string function, External compute, IntPtr context);
        [DllImport(Library)] public static extern int skua_world_invalidate(World world, [MarshalAs(Utf8)] string function);
        [DllImport(Library)] public static extern int skua_world_goal(World world, [MarshalAs(Utf8)] string predicate, uint[] arguments, UIntPtr count, int truth);
        [DllImport(Library)] public static extern int skua_world_goal_text(World world, [MarshalAs(Utf8)] string condition);
        [DllImport(Library)] public static extern int skua_world_wish(World world, [MarshalAs(Utf8)] string predicate, uint[] arguments, UIntPtr count, double worth);
        [DllImport(Library)] public static extern int skua_world_clear_goals(World world);
        [DllImport(Library)] public static extern int skua_world_minimize(World world, [MarshalAs(Utf8)] string expression);
        [DllImport(Library)] public static extern int skua_world_start(World world, ref Options options, int inSlices, out IntPtr planning);

        [DllImport(Library)] public static extern int skua_planning_advance(Planning planning, double sliceS, out int isDone);
        [DllImport(Library)] public static extern int skua_planning_cancel(Planning planning);
        [DllImport(Library)] public static extern int skua_planning_get(Planning planning, out IntPtr plan);
        [DllImport(Library)] public static extern void skua_planning_free(IntPtr planning);

        [DllImport(Library)] public static extern int skua_plan_summary(IntPtr plan, out Outcome outcome, out UIntPtr steps, out double worth);
        [DllImport(Library)] public static extern int skua_plan_figures(IntPtr plan, out double metric, out double endTime);
        [DllImport(Library)] public static extern int skua_plan_step(IntPtr plan, UIntPtr place, out Step step);
        [DllImport(Library)] public static extern int skua_plan_controls(IntPtr plan, UIntPtr place, out IntPtr controls, out UIntPtr count);
        [DllImport(Library)] public static extern void skua_plan_free(IntPtr plan);

        [DllImport(Library)] public static extern int skua_task_from_text([MarshalAs(Utf8)] string domain, [MarshalAs(Utf8)] string problem, int flags, out IntPtr task);
        [DllImport(Library)] public static extern void skua_task_free(IntPtr task);
        [DllImport(Library)] public static extern int skua_validate(PlanningTask task, [MarshalAs(Utf8)] string plan, IntPtr time, out Verdict verdict);

        [DllImport(Library)] public static extern int skua_solver_new(PlanningTask task, ref SolveOptions options, IntPtr set, UIntPtr count, out IntPtr solver);
        [DllImport(Library)] public static extern int skua_solver_advance(Solver solver, ulong work, out int isDone);
        [DllImport(Library)] public static extern int skua_solver_offer(Solver solver, [MarshalAs(Utf8)] string plan);
        [DllImport(Library)] public static extern int skua_solver_result(Solver solver, out IntPtr result);
        [DllImport(Library)] public static extern void skua_solver_free(IntPtr solver);

        [DllImport(Library)] public static extern int skua_result_summary(IntPtr result, out Summary summary);
        [DllImport(Library)] public static extern int skua_result_step(IntPtr result, UIntPtr place, out TimedStep step);
        [DllImport(Library)] public static extern int skua_result_bound(IntPtr result, out double bound);
        [DllImport(Library)] public static extern int skua_result_reason(IntPtr result, out IntPtr reason);
        [DllImport(Library)] public static extern void skua_result_free(IntPtr result);
    }
}
