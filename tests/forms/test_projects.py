"""Which files a .plcproj takes, and which project a reference means."""

import unittest

from command import StcTest


def placeholder(name, resolution, more=""):
    return (
        f'<PlaceholderReference Include="{name}">'
        f"<DefaultResolution>{resolution}</DefaultResolution>{more}</PlaceholderReference>"
    )


def parameter(value, key="SIZE"):
    return (
        f'<Parameters><Parameter ListName="LIMITS"><Key>{key}</Key><Value>{value}</Value>'
        "</Parameter></Parameters>"
    )


class ProjectTest(StcTest):
    def pou(self, path, declaration, body):
        self.write(
            path,
            f"<TcPlcObject><POU><Declaration>{declaration}</Declaration>"
            f"<Implementation><ST>{body}</ST></Implementation></POU></TcPlcObject>",
        )

    def project(self, path, files, items="", **properties):
        settings = "".join(f"<{key}>{value}</{key}>" for key, value in properties.items())
        listed = "".join(f'<Compile Include="{file}"/>' for file in files)
        self.write(
            path,
            f"<Project><PropertyGroup>{settings}</PropertyGroup>"
            f"<ItemGroup>{listed}{items}</ItemGroup></Project>",
        )

    def library(self, folder, answer, **properties):
        self.pou(f"{folder}/Answer.TcPOU", "FUNCTION Answer : INT", f"Answer := {answer};")
        self.project(f"{folder}/Lib{answer}.plcproj", ["Answer.TcPOU"], **properties)

    def application(self, references, call="Answer()", folder="app"):
        self.pou(f"{folder}/MAIN.TcPOU", "PROGRAM MAIN VAR x : INT; END_VAR", f"x := {call};")
        self.project(f"{folder}/App.plcproj", ["MAIN.TcPOU"], references)

    def x(self, *paths):
        return self.json(0, "run", *(paths or ["."]), "--scans", "1")["values"]["x"]

    def codes(self, status, *paths):
        return [each["code"] for each in self.json(status, "check", *paths)["diagnostics"]]


class Projects(ProjectTest):
    def test_a_library_answers_to_its_title_name_and_placeholder(self):
        self.library("a", 1, Title="First Title", Name="FirstName", Placeholder="FirstPlace")
        self.library("b", 2, Title="Second", DefaultNamespace="Two")
        for references, call, wanted in [
            (placeholder("Any", "first title, * (Us)"), "Answer()", 1),
            (placeholder("Any", "[FirstName], * (Us)"), "FirstName.Answer()", 1),
            (placeholder("FirstPlace", "Renamed, 1.0 (Us)"), "Answer()", 1),
            (placeholder("FirstPlace", "Second, * (Us)"), "Two.Answer()", 2),
            ('<LibraryReference Include="Second,newest,Us"/>', "Answer()", 2),
            (
                placeholder("Any", "First Title, * (Us)", "<Namespace>N</Namespace>")
                + '<PlaceholderResolution Include="Any"><Resolution>Second, * (Us)</Resolution>'
                "</PlaceholderResolution>",
                "N.Answer()",
                2,
            ),
        ]:
            with self.subTest(references=references):
                self.application(references, call)
                self.assertEqual(self.x(), wanted)
                self.assertEqual(self.x("app/App.plcproj", "b", "a/Lib1.plcproj"), wanted)

    def test_of_two_copies_the_version_counts_and_then_the_nearer(self):
        self.library("a/lib", 1, Title="Lib", ProjectVersion="1.0")
        self.library("z/lib", 2, Title="Lib", ProjectVersion="2.0")
        self.application(placeholder("Lib", "Lib, * (Us)"), folder="z/app")
        self.assertEqual(self.x(), 2)
        self.application(placeholder("Lib", "Lib, 1.0 (Us)"), folder="z/app")
        self.assertEqual(self.x(), 1)

    def test_a_missing_library_is_named_once(self):
        self.application(placeholder("Motion", "Tc9_Motion, * (Us)"), "Drive() + Stop()")
        (diagnostic,) = self.json(1, "check", "app")["diagnostics"]
        self.assertIn("Tc9_Motion", diagnostic["message"])

    def test_library_parameters(self):
        self.pou("lib/Answer.TcPOU", "FUNCTION Answer : INT", "Answer := Limits.size;")
        self.write(
            "lib/Limits.TcGVL",
            '<TcPlcObject><GVL Name="Limits" ParameterList="True"><Declaration>VAR_GLOBAL CONSTANT'
            " size : INT := 1; END_VAR</Declaration></GVL></TcPlcObject>",
        )
        self.project("lib/Lib.plcproj", ["Answer.TcPOU", "Limits.TcGVL"], Title="Lib")
        self.application(placeholder("Lib", "Lib, * (Us)", parameter(5)))
        self.assertEqual(self.x(), 5)
        for given, status, codes in [
            (parameter(5), 0, []),
            (parameter(6), 1, ["not-supported"]),
            (parameter(6, "WIDTH"), 0, ["unused-library-parameter"]),
        ]:
            self.application(placeholder("Lib", "Lib, * (Us)", given), folder="other")
            self.assertEqual(self.codes(status, "."), codes)

    def test_a_global_of_two_lists_needs_its_list(self):
        for value, name in enumerate(("First", "Second"), 1):
            self.write(
                f"{name}.TcGVL",
                f'<TcPlcObject><GVL Name="{name}"><Declaration>VAR_GLOBAL g : INT := {value};'
                " END_VAR</Declaration></GVL></TcPlcObject>",
            )
        self.pou("MAIN.TcPOU", "PROGRAM MAIN VAR x : INT; END_VAR", "x := 10 * First.g + Second.g;")
        self.assertEqual(self.x(), 12)
        self.pou("MAIN.TcPOU", "PROGRAM MAIN VAR x : INT; END_VAR", "x := g;")
        self.assertEqual(self.codes(1, "."), ["ambiguous-name"])

    def test_a_function_has_no_methods(self):
        self.write(
            "Lone.TcPOU",
            "<TcPlcObject><POU><Declaration>FUNCTION Lone : INT</Declaration>"
            '<Implementation><ST/></Implementation><Method Name="Help">'
            "<Declaration>METHOD Help</Declaration>"
            "<Implementation><ST/></Implementation></Method></POU></TcPlcObject>",
        )
        self.assertEqual(self.codes(1, "."), ["unexpected-token"])

    def test_what_is_internal_stays_in_its_project(self):
        self.write(
            "lib/Pump.TcPOU",
            "<TcPlcObject><POU><Declaration>FUNCTION_BLOCK Pump</Declaration>"
            '<Implementation><ST/></Implementation><Method Name="Flow">'
            "<Declaration>METHOD INTERNAL Flow : INT</Declaration>"
            "<Implementation><ST>Flow := 8;</ST></Implementation></Method></POU></TcPlcObject>",
        )
        ask = ("FUNCTION Answer : INT VAR pump : Pump; END_VAR", "Answer := pump.Flow();")
        self.pou("lib/Answer.TcPOU", *ask)
        self.project("lib/Lib.plcproj", ["Answer.TcPOU", "Pump.TcPOU"], Title="Lib")
        self.application(placeholder("Lib", "Lib, * (Us)"))
        self.assertEqual(self.x(), 8)
        self.pou("app/MAIN.TcPOU", "PROGRAM MAIN VAR pump : Pump; END_VAR", "pump.Flow();")
        self.assertEqual(self.codes(1, "."), ["not-accessible"])

    def test_unlisted_objects_count_only_away_from_projects(self):
        self.application("", "7")
        self.write("app/old/Stale.TcPOU", "not even XML")
        self.assertEqual(self.json(0, "check", ".")["files"], 2)
        self.write("app/extra.st", "")
        self.pou("application/Loose.TcPOU", "FUNCTION Loose : INT", "")
        self.assertEqual(self.json(0, "check", ".")["files"], 4)

    def test_objects_need_no_project(self):
        self.pou("MAIN.TcPOU", "PROGRAM MAIN VAR x : INT; END_VAR", "x := Answer();")
        self.pou("sub/Answer.TcPOU", "FUNCTION Answer : INT", "Answer := 3;")
        self.assertEqual(self.x(), 3)

    def test_a_member_that_was_named_first_is_read_once(self):
        self.library("lib", 4, Title="Lib")
        self.application(placeholder("Lib", "Lib, * (Us)"))
        paths = [self.folder / "lib/Answer.TcPOU", "lib", "app", "app/App.plcproj"]
        self.assertEqual(self.json(0, "check", *paths)["files"], 4)
        self.assertEqual(self.x(*paths), 4)

    def test_two_projects_may_list_one_file(self):
        self.pou("shared/Answer.TcPOU", "FUNCTION Answer : INT", "Answer := 5;")
        self.pou("a/MAIN.TcPOU", "PROGRAM MAIN VAR x : INT; END_VAR", "x := Answer();")
        self.pou("a/User.TcPOU", "FUNCTION User : INT", "User := Answer();")
        self.project("a/A.plcproj", ["User.TcPOU", "..\\shared\\Answer.TcPOU"])
        self.project("a/B.plcproj", ["MAIN.TcPOU", "..\\shared\\Answer.TcPOU"] * 2)
        self.assertEqual(self.json(0, "check", ".", ".")["files"], 6)
        self.assertEqual(self.x(), 5)

    def test_a_listed_name_in_8_bit_text(self):
        self.pou("Zähler/MAIN.TcPOU", "PROGRAM MAIN VAR x : INT; END_VAR", "x := 6;")
        self.project("App.plcproj", ["ZÄHLER\\MAIN.TcPOU"])
        self.write("App.plcproj", (self.folder / "App.plcproj").read_text("utf-8").encode("cp1252"))
        self.assertEqual(self.x(), 6)


class Tasks(ProjectTest):
    def tasks(self, **tasks):
        """Each program counts its calls, and adds its digit to `order`."""
        for digit, name in enumerate("AB", 1):
            body = f"n := n + 1; IF order &lt; 1000 THEN order := 10 * order + {digit}; END_IF"
            self.pou(f"{name}.TcPOU", f"PROGRAM {name} VAR_OUTPUT n : INT; END_VAR", body)
        self.write(
            "GVL.TcGVL",
            '<TcPlcObject><GVL Name="GVL"><Declaration>VAR_GLOBAL order : INT; END_VAR'
            "</Declaration></GVL></TcPlcObject>",
        )
        for name, (milliseconds, priority, programs) in tasks.items():
            calls = "".join(f"<PouCall><Name>{each}</Name></PouCall>" for each in programs)
            self.write(
                f"{name}.TcTTO",
                f'<TcPlcObject><Task Name="{name}"><CycleTime>{1000 * milliseconds}</CycleTime>'
                f"<Priority>{priority}</Priority>{calls}</Task></TcPlcObject>",
            )
        files = ["A.TcPOU", "B.TcPOU", "GVL.TcGVL", *(f"{name}.TcTTO" for name in tasks)]
        self.project("Plant.plcproj", files)

    def after_a_second(self):
        names = ("A.n", "B.n", "order")
        answer = self.json(0, "run", ".", "--for", "1s", "--watch", ",".join(names))
        return answer["scans"], [answer["watched"][name] for name in names]

    def test_a_task_runs_its_programs_in_order(self):
        self.tasks(Main=(20, 1, "BA"))
        self.assertEqual(self.after_a_second(), (50, [50, 50, 2121]))

    def test_tasks_keep_their_intervals_and_priorities(self):
        self.tasks(Slow=(25, 20, "A"), Fast=(10, 5, "B"))
        self.assertEqual(self.after_a_second(), (200, [40, 100, 2122]))
        self.tasks(Slow=(25, 2, "A"), Fast=(10, 5, "B"))
        self.assertEqual(self.after_a_second(), (200, [40, 100, 1222]))

    def test_a_program_in_two_tasks_has_one_set_of_variables(self):
        self.tasks(Slow=(100, 20, "BA"), Fast=(10, 5, "A"))
        self.assertEqual(self.after_a_second(), (100, [110, 10, 1211]))

    def test_proofs_follow_the_tasks(self):
        self.tasks(Slow=(20, 20, "A"), Fast=(10, 5, "B"))
        self.json(0, "prove", ".", "--never", "order = 2121", "--reachable", "order = 2122")

    def test_a_task_needs_its_programs(self):
        self.tasks(Main=(10, 1, "ABD"))
        self.assertEqual(self.codes(1, "."), ["undeclared-name"])


def plcopen(pous, rest=""):
    return (
        '<project xmlns="http://www.plcopen.org/xml/tc6_0200"><fileHeader productName="CODESYS"/>'
        f"<types><pous>{pous}</pous></types>{rest}</project>"
    )


def main_pou(body, members=""):
    return (
        '<pou name="MAIN" pouType="program"><interface><localVars><variable name="x"><type><INT/>'
        f"</type></variable></localVars></interface>{members}"
        f"<body><ST><xhtml>{body}</xhtml></ST></body></pou>"
    )


class Plcopen(ProjectTest):
    def test_library_references(self):
        self.library("lib", 3, Title="Lib")
        for attributes in (
            'Name="#Place" DefaultResolution="Lib, * (Us)" Namespace="N"',
            'Name="Lib, 1.0 (Us)" Namespace="N"',
        ):
            libraries = f"<addData><data><Libraries><Library {attributes}/></Libraries></data>"
            self.write("app.xml", plcopen(main_pou("x := N.Answer();"), libraries + "</addData>"))
            self.assertEqual(self.x(), 3)
            self.assertEqual(self.codes(1, "app.xml"), ["missing-library"])

    def test_a_transition_is_a_read_only_bool(self):
        def write(body, condition):
            members = f'<transitions><transition name="Full"><body>{condition}</body></transition>'
            self.write("app.xml", plcopen(main_pou(body, members + "</transitions>")))

        for condition in ("x &gt;= 2", ":= x &gt;= 2;", "Full := x &gt;= 2;"):
            with self.subTest(condition):
                condition = f"<ST><xhtml>{condition}</xhtml></ST>"
                write("WHILE NOT Full DO x := x + 1; END_WHILE", condition)
                self.assertEqual(self.x(), 2)
        write("Full := TRUE;", condition)
        self.assertEqual(self.codes(1, "."), ["not-accessible"])
        write("x := BOOL_TO_INT(Full);", "<LD/>")
        self.assertIn("LD", self.json(1, "run", ".")["fault"]["message"])

    def test_access_paths(self):
        for path, kind, codes in [
            ("Cpu.one.x", "INT", []),
            ("Cpu.one.y", "INT", ["unknown-member"]),
            ("Cpu.one.x", "BOOL", ["type-mismatch"]),
        ]:
            configuration = f"""<instances><configurations><configuration name="Plant">
                <resource name="Cpu"><task name="T" interval="T#10ms" priority="1">
                <pouInstance name="one" typeName="MAIN"/></task></resource>
                <accessVars><accessVariable alias="shown" instancePathAndName="{path}"
                direction="readWrite"><type><{kind}/></type></accessVariable></accessVars>
                </configuration></configurations></instances>"""
            project = plcopen(main_pou("x := 1;"), configuration).replace("CODESYS", "Beremiz")
            self.write("app.xml", project)
            with self.subTest(path=path, kind=kind):
                self.assertEqual(self.codes(len(codes), "."), codes)


if __name__ == "__main__":
    unittest.main()
