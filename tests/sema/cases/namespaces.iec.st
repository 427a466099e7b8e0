NAMESPACE Site.Units
  TYPE Unit : (Metre, Litre); END_TYPE
  FUNCTION Scale : INT
  VAR_INPUT v : INT; END_VAR
  Scale := v * Factor();
  END_FUNCTION
END_NAMESPACE

NAMESPACE Site
  FUNCTION Factor : INT
  Factor := 10;
  END_FUNCTION
END_NAMESPACE

FUNCTION Factor : INT
Factor := 2;
END_FUNCTION

// run main
PROGRAM main
USING Site.Units;
VAR a, b : INT; u : Site.Units.Unit := Litre; v : Unit; END_VAR
a := Scale(Factor());                // expect a = 20
b := Site.Units.Scale(Site.Factor()); // expect b = 100
v := Site.Units.Unit#Litre;          // expect u = Litre | v = Litre
END_PROGRAM

// run Site.Factor
// expect Factor = 10

NAMESPACE Site.Pumps
  CLASS Pump
  METHOD INTERNAL Flow : INT Flow := 8; END_METHOD
  END_CLASS

  // run Site.Pumps.Measure
  FUNCTION Measure : INT
  VAR pump : Pump; END_VAR
  Measure := pump.Flow(); // expect Measure = 8
  END_FUNCTION
END_NAMESPACE
